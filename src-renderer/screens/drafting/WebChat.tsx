import { call } from '../../app/bridge'
import { useRead } from '../../app/queries'
import { useTranslation } from '../../i18n'
import { CopyButton } from '../../ui/CopyButton'
import { Dialog, type FormValues } from '../../ui/Dialog'
import { TextArea, TextField } from '../../ui/Field'
import { useChapter } from '../chapter/open-chapter'
import { useDraftingForms } from './drafting-state'

function WebChatDialog() {
  const { t } = useTranslation()
  const { ref, show } = useChapter()
  const preview = useRead('context.preview', ref).data

  async function paste(value: FormValues): Promise<void> {
    const writer = value('writer').trim() || t('outside.chat.unnamed')
    show((await call('outside.paste', { ...ref, text: value('text'), writer })).id)
  }

  return (
    <Dialog
      wide
      title={t('outside.chat.open')}
      submit={{ label: t('outside.chat.submit'), run: paste }}
      onClose={() => useDraftingForms.setState({ webChatIn: null })}
    >
      <p className="hint">{t('outside.chat.hint')}</p>
      <div className="row">
        <CopyButton label={t('outside.chat.copy')} text={async () => (await call('context.preview', ref)).prompt} />
        {preview && <span className="muted">{t('outside.chat.size', { tokens: preview.tokens })}</span>}
      </div>
      <TextArea name="text" label={t('outside.chat.answer')} rows={12} required />
      <TextField
        name="writer"
        label={t('outside.chat.writer')}
        hint={t('outside.chat.writerHint')}
        placeholder={t('outside.chat.unnamed')}
        maxLength={60}
      />
    </Dialog>
  )
}

/** Drafting with no model in Fubi: the author carries the prompt to a chat, and its answer back. */
export function WebChat() {
  const { ref } = useChapter()
  return useDraftingForms((forms) => forms.webChatIn === ref.chapterId) && <WebChatDialog />
}
