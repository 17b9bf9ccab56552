import { useState } from 'react'
import { call } from '../../app/bridge'
import { useNavigation } from '../../app/navigation'
import { queryClient } from '../../app/queries'
import { useTranslation } from '../../i18n'
import { Dialog, type FormValues } from '../../ui/Dialog'
import { TextField } from '../../ui/Field'
import { Tick } from '../../ui/Tick'

/** Forgets all that was read from the library, which is now another. */
export function startOver(): void {
  useNavigation.setState({ place: null })
  void queryClient.resetQueries()
}

interface Props {
  to: 'server' | 'folder'
  /** The address of a server that would not open, to be entered again. */
  shutAt?: string
  onClose: () => void
}

export function MoveDialog({ to, shutAt, onClose }: Props) {
  const { t } = useTranslation()
  const [moving, setMoving] = useState(false)
  async function run(value: FormValues) {
    const server = to === 'server' ? { url: value('url'), password: value('password') } : null
    setMoving(true)
    await call('storage.move', { server, bring: value('bring') !== '' }).finally(() => setMoving(false))
    startOver()
  }
  return (
    <Dialog
      title={t(to === 'server' ? 'storage.there' : 'storage.here')}
      onClose={onClose}
      submit={{ label: t(shutAt ? 'storage.connect' : 'storage.move'), run }}
    >
      <p className="muted">{t(`storage.${to}About`)}</p>
      {to === 'server' && (
        <>
          <TextField
            name="url"
            required
            label={t('storage.address')}
            placeholder="postgres://user@host:5432/fubi"
            defaultValue={shutAt}
          />
          <TextField name="password" type="password" label={t('storage.password')} hint={t('storage.passwordHint')} />
        </>
      )}
      {!shutAt && <Tick name="bring" label={t('storage.bring')} defaultChecked />}
      {moving && <p role="status">{t('storage.moving')}</p>}
    </Dialog>
  )
}
