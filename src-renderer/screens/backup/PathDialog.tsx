import { useState } from 'react'
import { act } from '../../app/actions'
import { call, inDesktop } from '../../app/bridge'
import { useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { Dialog } from '../../ui/Dialog'
import { TextField } from '../../ui/Field'

interface Props {
  what: 'folder' | 'archive'
  initial?: string
  label: string
  onChosen: (path: string) => unknown
  onClose: () => void
}

/** Asks for a path. A browser does not tell a page where a file is, so there it can only be typed. */
export function PathDialog({ what, initial = '', label, onChosen, onClose }: Props) {
  const { t } = useTranslation()
  const [path, setPath] = useState(initial)
  const noun = what === 'folder' ? 'folder' : 'file'
  const browse = async () => setPath((await call('storage.choose', { what })) ?? path)
  // Windows copies a path with quotes around it.
  const run = () => onChosen(path.trim().replace(/^"(.*)"$/, '$1'))
  return (
    <Dialog title={t(`backup.${noun}`)} onClose={onClose} submit={{ label, run }}>
      <TextField
        label={t(`backup.${noun}`)}
        hint={t(`backup.${noun}Hint`)}
        required={what === 'archive'}
        value={path}
        onChange={({ target }) => setPath(target.value)}
        beside={inDesktop && <Button onClick={() => act(browse)}>{t('backup.browse')}</Button>}
      />
    </Dialog>
  )
}
