import { BubbleMenu } from '@tiptap/react/menus'
import { Bold, Italic, Link2, Sprout } from 'lucide-react'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { act } from '../../../app/actions'
import { Button, IconButton } from '../../../ui/Button'
import { useChapter } from '../desk-state'
import { PlantDialog, StepDialog } from '../ThreadDialogs'

const placement = { placement: 'top', offset: 8 } as const

/** What can be done with selected text. */
export function SelectionMenu() {
  const { t } = useTranslation()
  const { manuscript, threads } = useChapter()
  const { editor } = manuscript
  const [dialog, setDialog] = useState<{ kind: 'plant' | 'step'; quote: string }>()
  const close = () => setDialog(undefined)

  function open(kind: 'plant' | 'step'): void {
    const { from, to } = editor.state.selection
    const quote = editor.state.doc.textBetween(from, to, '\n').trim()
    editor.commands.setTextSelection(to)
    act(() => setDialog({ kind, quote }))
  }

  return (
    <>
      <BubbleMenu editor={editor} className="selection-menu" updateDelay={120} options={placement}>
        <Button kind="quiet" icon={Sprout} onClick={() => open('plant')}>
          {t('threads.plant')}
        </Button>
        {threads.some(({ status }) => status !== 'closed') && (
          <Button kind="quiet" icon={Link2} onClick={() => open('step')}>
            {t('threads.step')}
          </Button>
        )}
        <IconButton icon={Bold} label={t('desk.bold')} onClick={() => editor.chain().focus().toggleBold().run()} />
        <IconButton
          icon={Italic}
          label={t('desk.italic')}
          onClick={() => editor.chain().focus().toggleItalic().run()}
        />
      </BubbleMenu>
      {dialog?.kind === 'plant' && <PlantDialog quote={dialog.quote} onClose={close} />}
      {dialog?.kind === 'step' && <StepDialog quote={dialog.quote} onClose={close} />}
    </>
  )
}
