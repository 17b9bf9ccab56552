import { useEffect, useMemo, useState } from 'react'
import { createPortal } from 'react-dom'
import { helpActions, type HelpAction } from '@shared/contract/help'
import { act } from '../../app/actions'
import { call } from '../../app/bridge'
import { useCommands } from '../../app/commands'
import { useRead } from '../../app/queries'
import { usePlugin } from '../../editor/hooks'
import { useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { Tick } from '../../ui/Tick'
import { useChapter } from '../chapter/open-chapter'
import { NamesDialog } from './NamesDialog'
import { useDraftingForms, useWithModel } from './drafting-state'
import { RewordingCard } from './RewordingCard'
import { selectedPassage, Slots } from './slots'

const formKey = 'form'
const close = () => useDraftingForms.setState({ helpFormIn: null })

/** Opens the form under the selection, or under the caret's paragraph. */
export function useOpenHelp(): () => void {
  const { ref } = useChapter()
  return useWithModel()(() => useDraftingForms.setState({ helpFormIn: ref.chapterId }))
}

interface FormProps {
  ask: (action: HelpAction, instruction: string, takes: number) => void
  findName: () => void
  leave: () => void
}

function HelpForm({ ask, findName, leave }: FormProps) {
  const { t } = useTranslation()
  const [instruction, setInstruction] = useState('')
  const [several, setSeveral] = useState(false)
  const choose = (action: HelpAction) => ask(action, instruction, several && action !== 'proofread' ? 3 : 1)
  useCommands([{ label: t('app.cancel'), run: leave, keys: 'Escape' }])
  return (
    <form
      className="card"
      aria-label={t('caret.open')}
      onSubmit={(event) => {
        event.preventDefault()
        choose('instruct')
      }}
    >
      <input
        className="input"
        aria-label={t('caret.instruction')}
        placeholder={t('caret.placeholder')}
        maxLength={2000}
        value={instruction}
        onChange={({ target }) => setInstruction(target.value)}
      />
      <div className="row wrap">
        {helpActions.slice(0, -1).map((action) => (
          <Button key={action} onClick={() => choose(action)}>
            {t(`caret.action.${action}`)}
          </Button>
        ))}
        <Button onClick={findName}>{t('caret.names.open')}</Button>
      </div>
      <div className="row wrap">
        <Tick label={t('caret.several')} checked={several} onChange={setSeveral} />
        <span className="spacer" />
        <Button kind="quiet" onClick={leave}>
          {t('app.cancel')}
        </Button>
        <Button type="submit" kind="primary" disabled={!instruction.trim()}>
          {t('caret.action.instruct')}
        </Button>
      </div>
    </form>
  )
}

/** Help at the caret: the form that asks for it, and each undecided result under its own paragraph. */
export function CaretHelp() {
  const { t } = useTranslation()
  const { ref, chapter, draft, manuscript } = useChapter()
  const { editor } = manuscript
  const { data: rewordings } = useRead('help.list', ref)
  const formOpen = useDraftingForms((forms) => forms.helpFormIn === ref.chapterId) && !draft
  const slots = useMemo(() => new Slots(editor), [editor])
  const openHelp = useOpenHelp()
  const withModel = useWithModel()
  usePlugin(editor, slots.plugin)

  useEffect(() => {
    const cards = rewordings?.map(({ id, blockIds }) => ({ key: id, blockIds })) ?? []
    slots.show(formOpen ? [{ key: formKey }, ...cards] : cards, () => {
      const form = slots.hostOf(formKey)
      if (formOpen && !form.contains(document.activeElement)) form.querySelector('input')?.focus()
    })
  }, [slots, rewordings, formOpen])
  useEffect(() => {
    editor.on('focus', close)
    return () => void editor.off('focus', close)
  }, [editor])
  useEffect(() => close, [])

  function leave(): void {
    close()
    editor.commands.focus(null, { scrollIntoView: false })
  }
  function ask(action: HelpAction, instruction = '', takes = 1): void {
    const passage = selectedPassage(editor.state)
    editor.commands.setTextSelection(editor.state.selection.to)
    leave()
    act(() => call('help.ask', { ...ref, passage, action, instruction, takes }))
  }
  const [naming, setNaming] = useState(false)
  const findName = withModel(() => {
    close()
    setNaming(true)
  })

  const editable = !draft && chapter.status !== 'planned' && chapter.status !== 'published'
  useCommands([
    editable && { label: t('caret.open'), run: openHelp, keys: '$mod+KeyJ', menu: 'edit' },
    !draft && chapter.status !== 'published' && { label: t('caret.names.open'), run: findName },
    ...helpActions
      .slice(0, -1)
      .map((action) => editable && { label: t(`caret.action.${action}`), run: withModel(() => ask(action)) }),
  ])

  return (
    <>
      {formOpen && createPortal(<HelpForm {...{ ask, findName, leave }} />, slots.hostOf(formKey))}
      {naming && <NamesDialog onClose={() => setNaming(false)} />}
      {rewordings?.map((each) => createPortal(<RewordingCard rewording={each} />, slots.hostOf(each.id), each.id))}
    </>
  )
}
