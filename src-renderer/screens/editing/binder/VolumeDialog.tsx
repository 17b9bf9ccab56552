import { useTranslation } from '../../../i18n'
import { Dialog, type FormValues } from '../../../ui/Dialog'
import { TextField } from '../../../ui/Field'

interface Props {
  heading: string
  title?: string
  save: (title: string) => Promise<unknown>
  onClose: () => void
}

export function VolumeDialog({ heading, title, save, onClose }: Props) {
  const { t } = useTranslation()
  const run = (value: FormValues) => save(value('title'))
  return (
    <Dialog title={heading} onClose={onClose} submit={{ label: t('app.save'), run }}>
      <TextField
        name="title"
        label={t('binder.volumeTitle')}
        placeholder={t('binder.volumeExample')}
        defaultValue={title}
        required
        pattern=".*\S.*"
        maxLength={200}
      />
    </Dialog>
  )
}
