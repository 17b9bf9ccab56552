import { useState } from 'react'
import type { Profile } from '@shared/contract/bible'
import { call } from '../../app/bridge'
import { useWork } from '../../app/open-work'
import { offerEditUndo } from '../../app/undo'
import { useTranslation } from '../../i18n'
import { Dialog } from '../../ui/Dialog'
import { TextField } from '../../ui/Field'
import { PlaceLists } from '../editing/PlaceLists'
import { usePlaces } from '../editing/use-places'
import { OpenJobs } from '../jobs/OpenJobs'

export function RenameDialog({ entry, onClose }: { entry: Profile['entry']; onClose: () => void }) {
  const { t } = useTranslation()
  const { workId } = useWork()
  const [name, setName] = useState('')
  const places = usePlaces({ entityId: entry.id })
  async function run(): Promise<void> {
    const done = await call('entities.rename', { workId, entityId: entry.id, name, ...places.choices })
    offerEditUndo(t('places.renamed', { count: done.count }), workId, done)
  }
  return (
    <Dialog wide title={t('bible.rename')} onClose={onClose} submit={{ label: t('bible.renameIt'), run }}>
      <TextField
        label={t('bible.newName', { name: entry.name })}
        hint={t('places.renameHint')}
        required
        maxLength={200}
        value={name}
        onChange={({ target }) => setName(target.value)}
      />
      {places.found && <p role="status">{t('places.willChange', { count: places.found.count })}</p>}
      <PlaceLists renaming places={places} replacement={name.trim() || undefined} />
      <OpenJobs kind="replace" />
    </Dialog>
  )
}
