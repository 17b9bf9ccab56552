import type { ListedChapter } from '@shared/contract/chapters'
import { useWork } from '../../app/open-work'
import { useLength } from '../../editor/lengths'
import { formatLength } from '../../i18n'

const grouped = new Intl.NumberFormat('en')

/** A chapter's length, which follows the typing; with `bare`, without its unit. */
export function Length({ chapter, bare }: { chapter: ListedChapter; bare?: boolean }) {
  const { language } = useWork().work
  const length = useLength(chapter)
  return bare ? grouped.format(length) : formatLength(length, language)
}
