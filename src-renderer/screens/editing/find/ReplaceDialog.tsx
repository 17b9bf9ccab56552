import type { Query } from '@shared/prose/finder'
import { call } from '../../../app/bridge'
import { useWork } from '../../../app/open-work'
import { offerEditUndo } from '../../../app/undo'
import { useTranslation } from '../../../i18n'
import { Dialog } from '../../../ui/Dialog'
import { OpenJobs } from '../../jobs/OpenJobs'
import { PlaceLists } from '../PlaceLists'
import { usePlaces } from '../use-places'
import { useFind } from './find-state'

/** Shows what a replacement throughout the work would change, and lets the author leave parts out. */
export function ReplaceDialog({ query, onClose }: { query: Query; onClose: () => void }) {
  const { t } = useTranslation()
  const { workId } = useWork()
  const replacement = useFind((find) => find.replacement)
  const places = usePlaces(query)
  if (!places.found) return null

  const { count } = places.found
  async function run(): Promise<void> {
    const done = await call('search.replace', { workId, ...query, replacement, ...places.choices })
    offerEditUndo(t('find.replaced', { count: done.count }), workId, done)
  }
  return (
    <Dialog
      wide
      title={t(replacement ? 'find.previewTitle' : 'find.deleteTitle', { text: query.text, replacement })}
      onClose={onClose}
      submit={{ label: t('find.replaceCount', { count }), run, disabled: count === 0 }}
    >
      <p className="muted">{t('places.hint')}</p>
      <PlaceLists places={places} replacement={replacement} />
      <OpenJobs kind="replace" />
    </Dialog>
  )
}
