import { Unlink } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { useRead } from '../../../app/queries'

/** In the binder, beside a chapter that was drafted on a previous chapter which has changed since. */
export function ShakenMark({ workId, chapterId }: { workId: string; chapterId: string }) {
  const { t } = useTranslation()
  const shaken = useRead('drafts.shaken', { workId }).data?.some((each) => each.chapterId === chapterId)
  return (
    shaken && (
      <Unlink size={12} color="var(--amber)" role="img" aria-label={t('drafting.shakenMark')}>
        <title>{t('drafting.shakenMark')}</title>
      </Unlink>
    )
  )
}
