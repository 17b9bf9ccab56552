import i18next from 'i18next'
import { useTranslation } from 'react-i18next'
import { assertImportable } from '@shared/contract/exchange'
import { act } from '../../app/actions'
import { call } from '../../app/bridge'
import { goTo } from '../../app/navigation'
import { useRead } from '../../app/queries'
import { Button } from '../../ui/Button'
import { toast } from '../../ui/Toasts'

function base64Of(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader()
    reader.onload = () => resolve((reader.result as string).split(',')[1] ?? '')
    reader.onerror = () => reject(reader.error ?? new Error(file.name))
    reader.readAsDataURL(file)
  })
}

/** Makes a work of the file and opens it. */
export async function importFile(file: File): Promise<void> {
  assertImportable(file.size)
  const { work, chapters, warnings } = await call('import.text', { fileName: file.name, base64: await base64Of(file) })
  const count = chapters.filter(({ kind }) => kind === 'regular').length
  const cautions = warnings.slice(0, 3).map(({ kind, heading }) => i18next.t(`library.warning.${kind}`, { heading }))
  if (warnings.length > 3) cautions.push(i18next.t('library.moreWarnings', { count: warnings.length - 3 }))
  toast([i18next.t('library.imported', { count }), ...cautions].join(' '), {
    tone: cautions.length > 0 ? 'alert' : 'good',
  })
  if (work) goTo({ workId: work.id, chapterId: null })
}

export function ImportProgress() {
  const { t } = useTranslation()
  const { data: jobs = [] } = useRead('jobs.running', {})
  return jobs.map(({ id, label, done, total }) => (
    <div key={id} className="card import-progress">
      <span className="one-line">{t('library.importing', { title: label })}</span>
      <progress aria-label={label} value={total > 0 ? done : undefined} max={total || 1} />
      <Button onClick={() => act(() => call('jobs.cancel', { jobId: id }))}>{t('app.cancel')}</Button>
    </div>
  ))
}
