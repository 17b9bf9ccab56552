import { BubbleMenu, type BubbleMenuProps } from '@tiptap/react/menus'
import { Bold, BookMarked, Italic, Link2, Scissors, Sprout, TextSearch, UserPlus, WandSparkles } from 'lucide-react'
import { useState } from 'react'
import { act } from '../../../app/actions'
import { call } from '../../../app/bridge'
import { useCommands } from '../../../app/commands'
import { offerEditUndo } from '../../../app/undo'
import { useTranslation } from '../../../i18n'
import { Button, IconButton } from '../../../ui/Button'
import { toast } from '../../../ui/Toasts'
import { useChapter } from '../../chapter/open-chapter'
import { CaretHelp, useOpenHelp } from '../../drafting/CaretHelp'
import { useDraftingForms } from '../../drafting/drafting-state'
import { EntityDialog } from '../../memory/EntityDialogs'
import { QuoteFactDialog } from '../../memory/FactDialogs'
import { AskTheBook } from '../../review/AskTheBook'
import { StepDialog, ThreadDialog } from '../../threads/ThreadDialogs'
import { showPlanted } from '../../threads/ThreadsTab'

/** It keeps clear of the tools in the page's margin. */
const placement = { placement: 'top', offset: 8, shift: { padding: { left: 40, right: 8 } } } as const

/** TipTap's default would hide the menu in a locked chapter, whose text can still be quoted for a thread or a fact. */
const hasSelectedWords: BubbleMenuProps['shouldShow'] = ({ view, element, state, from, to }) =>
  (view.hasFocus() || element.contains(document.activeElement)) && state.doc.textBetween(from, to) !== ''

type Kind = 'plant' | 'step' | 'fact' | 'entity' | 'ask'

/** What can be done with selected text. */
export function SelectionMenu() {
  const { t } = useTranslation()
  const { ref, chapter, manuscript, threads } = useChapter()
  const { editor } = manuscript
  const [dialog, setDialog] = useState<{ kind: Kind; quote: string }>()
  const openHelp = useOpenHelp()
  const formOpen = useDraftingForms((forms) => forms.helpFormIn !== null)
  const onClose = () => setDialog(undefined)

  function open(kind: Kind): void {
    const { from, to } = editor.state.selection
    const quote = editor.state.doc.textBetween(from, to, '\n').trim()
    if (!quote && kind !== 'ask') return toast(t('tools.selectFirst'))
    editor.commands.setTextSelection(to)
    act(() => setDialog({ kind, quote }))
  }
  function split(): void {
    const blockId = String(editor.state.selection.$from.node(Math.min(1, editor.state.selection.$from.depth)).attrs.id)
    act(async () =>
      offerEditUndo(t('structure.wasSplit'), ref.workId, await call('structure.split', { ...ref, blockId })),
    )
  }

  const locked = chapter.status === 'published'
  useCommands([
    { label: t('threads.plant'), run: () => open('plant') },
    threads.some(({ status }) => status !== 'closed') && { label: t('threads.step'), run: () => open('step') },
    { label: t('review.ask.open'), run: () => open('ask') },
    { label: t('bible.fromQuote'), run: () => open('fact') },
    { label: t('bible.newEntry'), run: () => open('entity') },
    !locked && { label: t('structure.split'), run: split },
  ])

  const forThread = {
    board: threads,
    now: chapter.position,
    quote: dialog?.quote,
    onClose,
    onSaved: (id: string) => showPlanted(ref.workId, id),
  }
  return (
    <>
      <BubbleMenu
        editor={editor}
        className={formOpen ? 'selection-menu away' : 'selection-menu'}
        updateDelay={120}
        options={placement}
        shouldShow={hasSelectedWords}
      >
        <Button kind="quiet" icon={WandSparkles} hidden={locked} onClick={openHelp}>
          {t('caret.open')}
        </Button>
        <Button kind="quiet" icon={Sprout} onClick={() => open('plant')}>
          {t('threads.plant')}
        </Button>
        {threads.some(({ status }) => status !== 'closed') && (
          <Button kind="quiet" icon={Link2} onClick={() => open('step')}>
            {t('threads.step')}
          </Button>
        )}
        <IconButton icon={TextSearch} label={t('review.ask.open')} onClick={() => open('ask')} />
        <IconButton icon={BookMarked} label={t('bible.fromQuote')} onClick={() => open('fact')} />
        <IconButton icon={UserPlus} label={t('bible.newEntry')} onClick={() => open('entity')} />
        <IconButton hidden={locked} icon={Scissors} label={t('structure.split')} onClick={split} />
        <IconButton
          hidden={locked}
          icon={Bold}
          label={t('desk.bold')}
          onClick={() => editor.chain().focus().toggleBold().run()}
        />
        <IconButton
          hidden={locked}
          icon={Italic}
          label={t('desk.italic')}
          onClick={() => editor.chain().focus().toggleItalic().run()}
        />
      </BubbleMenu>
      <CaretHelp />
      {dialog?.kind === 'plant' && <ThreadDialog {...forThread} />}
      {dialog?.kind === 'step' && <StepDialog {...forThread} />}
      {dialog?.kind === 'fact' && <QuoteFactDialog chapterId={ref.chapterId} quote={dialog.quote} onClose={onClose} />}
      {dialog?.kind === 'ask' && <AskTheBook start={dialog.quote} onClose={onClose} />}
      {dialog?.kind === 'entity' && <EntityDialog start={{ name: dialog.quote.slice(0, 200) }} onClose={onClose} />}
    </>
  )
}
