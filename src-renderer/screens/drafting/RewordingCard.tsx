import { Fragment, useState } from 'react'
import type { Rewording } from '@shared/contract/help'
import type { Route } from '@shared/contract/providers'
import { act, useAction } from '../../app/actions'
import { call } from '../../app/bridge'
import { describeFailure, useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { Card } from '../../ui/Card'
import { useChapter } from '../chapter/open-chapter'
import { OtherModel } from '../models/OtherModel'
import { DraftCost } from './Costs'
import { useDraftText } from './streams'

interface DiffProps extends Pick<Rewording, 'passage' | 'changes'> {
  skip: readonly number[]
  toggle: (at: number) => void
}

function Diff({ passage, changes, skip, toggle }: DiffProps) {
  return (
    <>
      {changes.map(({ from, to, text }, at) => (
        <Fragment key={at}>
          {passage.slice(changes[at - 1]?.to, from)}
          <span
            className="change"
            role="checkbox"
            tabIndex={0}
            aria-checked={!skip.includes(at)}
            onClick={() => toggle(at)}
            onKeyDown={(event) => {
              if (event.key !== ' ') return
              event.preventDefault()
              toggle(at)
            }}
          >
            {from < to && <del>{passage.slice(from, to)}</del>}
            {text && <ins>{text}</ins>}
          </span>
        </Fragment>
      ))}
      {passage.slice(changes.at(-1)?.to)}
    </>
  )
}

/** A model's rewording of a passage. The author takes all of it, some of its changes, or none. */
export function RewordingCard({ rewording }: { rewording: Rewording }) {
  const { t } = useTranslation()
  const { ref, manuscript } = useChapter()
  const { id, state, action, instruction, passage, changes, blockIds, passageChanged, failure } = rewording
  const text = useDraftText(rewording)
  const [skip, setSkip] = useState<number[]>([])
  const [busy, run] = useAction()
  const target = { ...ref, candidateId: id }
  const streaming = state === 'streaming'
  const count = changes.length - skip.length
  const toggle = (at: number) => setSkip(skip.includes(at) ? skip.filter((each) => each !== at) : [...skip, at])

  // The card goes, and the focus with it, which would leave Ctrl+Z with nothing to undo.
  const backToText = () => manuscript.editor.commands.focus(null, { scrollIntoView: false })
  const take = () => manuscript.undoably(() => call('help.take', { ...target, skip })).then(backToText)
  const discard = () => call('drafts.discard', target).then(backToText)
  const goOn = (route?: Route) => call('help.continue', { ...target, route })
  /** Asks again. This rewording is discarded only if it is empty, or once a complete one has come. */
  async function again(): Promise<void> {
    if (!text) await call('drafts.discard', target)
    const same = passageChanged ? { blockIds } : { sameAs: id }
    const others = await call('help.ask', { ...ref, action, instruction, passage: same })
    if (text && others.every((other) => other.state === 'draft')) await call('drafts.discard', target)
  }
  const button = (label: string, work: () => unknown, kind?: 'primary' | 'quiet') => (
    <Button kind={kind} disabled={busy} onClick={() => run(work)}>
      {label}
    </Button>
  )
  const takable = changes.length > 0 && !passageChanged
  const continuable = state === 'incomplete' && !passageChanged

  return (
    <Card
      className="rewording"
      title={instruction || t(`caret.action.${action}`)}
      working={streaming}
      tone={passageChanged ? 'note' : failure ? 'alert' : undefined}
      status={
        <>
          {rewording.model}
          <DraftCost draft={rewording} alone={!rewording.model} />
        </>
      }
    >
      {passageChanged && <div role="status">{t('caret.changed')}</div>}
      <div className="verbatim wording">
        {takable ? <Diff {...{ passage, changes, skip, toggle }} /> : text || (streaming && t('draft.waiting'))}
      </div>
      {failure && (
        <div className="alert">
          {describeFailure(failure)} {text && changes.length === 0 && t('caret.unfinished')}
        </div>
      )}
      <div className="row wrap">
        <small className="muted spacer">
          {takable ? changes.length > 1 && t('caret.hint') : state === 'draft' && !passageChanged && t('caret.nothing')}
        </small>
        {streaming && <Button onClick={() => act(() => call('help.stop', target))}>{t('app.stop')}</Button>}
        {!streaming && button(t('draft.discard'), discard, 'quiet')}
        {!streaming && blockIds.length > 0 && button(t('caret.again'), again)}
        {continuable && failure?.code !== 'cancelled' && <OtherModel onChoose={(route) => run(() => goOn(route))} />}
        {continuable && text && button(t('draft.continue'), () => goOn(), takable ? undefined : 'primary')}
        {takable &&
          count > 0 &&
          button(skip.length > 0 ? t('caret.takeSome', { count }) : t('caret.takeAll'), take, 'primary')}
      </div>
    </Card>
  )
}
