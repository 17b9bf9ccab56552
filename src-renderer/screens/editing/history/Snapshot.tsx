import { create } from 'zustand'
import type { Version } from '@shared/contract/chapters'
import { call } from '../../../app/bridge'
import { useCommands } from '../../../app/commands'
import { saveAll } from '../../../app/saving'
import { useTranslation } from '../../../i18n'
import { Dialog, type FormValues } from '../../../ui/Dialog'
import { TextField } from '../../../ui/Field'
import { showPanel, useChapter } from '../../chapter/open-chapter'

/** What is being named: a version, or the text as it is now. */
const useNaming = create<Version | 'now' | null>(() => null)
export const askForName = (what: Version | 'now' | null): void => useNaming.setState(what, true)

export function Snapshot() {
  const { t } = useTranslation()
  const { ref } = useChapter()
  const naming = useNaming()
  useCommands([{ label: t('history.snapshot'), keys: '$mod+Shift+KeyS', menu: 'file', run: () => askForName('now') }])
  if (!naming) return null

  async function run(value: FormValues): Promise<void> {
    await saveAll()
    const named = { ...ref, name: value('name') }
    await (naming && naming !== 'now'
      ? call('versions.rename', { ...named, versionId: naming.id })
      : call('versions.snapshot', named))
    showPanel('history')
  }
  const now = naming === 'now'
  return (
    <Dialog
      title={t(now ? 'history.snapshot' : 'history.name')}
      onClose={() => askForName(null)}
      submit={{ label: t('app.save'), run }}
    >
      <TextField
        name="name"
        label={t('app.nameLabel')}
        placeholder={t('history.nameExample')}
        defaultValue={now ? '' : (naming.name ?? '')}
        required
        maxLength={200}
      />
    </Dialog>
  )
}
