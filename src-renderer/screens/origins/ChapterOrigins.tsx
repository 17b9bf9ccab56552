import type { ResolvedPos } from '@tiptap/pm/model'
import { FileDown, X } from 'lucide-react'
import { useEffect, useState } from 'react'
import type { TracedPassage } from '@shared/contract/ledger'
import type { Origin } from '@shared/prose/document'
import { act } from '../../app/actions'
import { useCommands } from '../../app/commands'
import { useWork } from '../../app/open-work'
import { useRead } from '../../app/queries'
import { useTranslation } from '../../i18n'
import { Button, IconButton } from '../../ui/Button'
import { toggleLayout, useChapter } from '../chapter/open-chapter'
import { showTrail } from '../links/to-reports'
import { exportChapterReport } from './origin-files'
import { Shares } from './Shares'

/** In characters: how much is sent from each side of the traced one. */
const around = 80

/** The words at a place that have one origin, with the character whose mark is read there. */
function passageAt({ parent, parentOffset, nodeAfter }: ResolvedPos): TracedPassage | undefined {
  const traced = nodeAfter ? parentOffset : parentOffset - 1
  const { node, offset } = parent.childAfter(Math.max(0, traced))
  const from = Math.max(0, traced - offset - around)
  const text = node?.text?.slice(from, traced - offset + around)
  return text ? { text, at: traced - offset - from } : undefined
}

/** Stands over the text while it is tinted: the key, and where the passage at the caret came from. */
export function ChapterOrigins() {
  const { t } = useTranslation()
  const open = useWork()
  const { ref, chapter, manuscript } = useChapter()
  const { editor } = manuscript
  const { data: report } = useRead('origins.report', ref)
  const [candidateId, setCandidateId] = useState<string | null>(null)
  useEffect(() => {
    function follow(): void {
      const { $from } = editor.state.selection
      const mark = ($from.nodeAfter ?? $from.nodeBefore)?.marks.find(({ type }) => type.name === 'origin')
      setCandidateId((mark?.attrs as Origin | undefined)?.candidateId ?? null)
    }
    follow()
    editor.on('transaction', follow)
    return () => void editor.off('transaction', follow)
  }, [editor])

  const trace = () =>
    candidateId && showTrail(ref.workId, { candidateId, passage: passageAt(editor.state.selection.$from) })
  const exportReport = () => act(() => exportChapterReport(open, chapter.position, chapter.id))
  useCommands([
    candidateId !== null && { label: t('origins.trace'), run: trace },
    { label: t('origins.exportChapter'), run: exportReport },
  ])
  return (
    <section className="card origins" aria-label={t('origins.title')}>
      <div className="row">
        <div className="stack spacer">{report && <Shares lengths={report.total} />}</div>
        <Button disabled={!candidateId} onClick={trace}>
          {t('origins.trace')}
        </Button>
        <IconButton icon={FileDown} label={t('origins.exportChapter')} onClick={exportReport} />
        <IconButton icon={X} label={t('app.close')} onClick={() => toggleLayout('tinted')} />
      </div>
    </section>
  )
}
