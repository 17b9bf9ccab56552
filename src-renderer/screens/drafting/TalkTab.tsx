import { useEffect, useRef, type ReactNode } from 'react'
import { quoted, type Exchange } from '@shared/contract/talk'
import { beatsFromReply } from '@shared/prose/beats'
import { act } from '../../app/actions'
import { call } from '../../app/bridge'
import { keptStore, useTyped } from '../../app/kept'
import { isComposing } from '../../app/keys'
import { useWork } from '../../app/open-work'
import { useRead } from '../../app/queries'
import { announce, offerUndo } from '../../app/undo'
import { describeFailure, useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { Empty } from '../../ui/Empty'
import { Tick } from '../../ui/Tick'
import { toast } from '../../ui/Toasts'
import { dotted } from '../../ui/words'
import { useChapter } from '../chapter/open-chapter'
import { PassageLink } from '../chapter/PassageLink'
import { useWithModel } from './drafting-state'
import { useDraftText } from './streams'

function Citation({ quote, position, noted }: Exchange['citations'][number]) {
  const { t } = useTranslation()
  const { nameAt } = useWork()
  const { chapter, draft } = useChapter()
  // A draft on the page is not the chapter's text, so there is nowhere to go.
  if (position && !(draft && position === chapter.position)) return <PassageLink position={position} text={quote} />
  return (
    <span className="quote">
      {quote}{' '}
      <small className={position || noted ? 'muted' : 'alert'}>
        {position ? nameAt(position) : t(noted ? 'talk.noted' : 'talk.unfound')}
      </small>
    </span>
  )
}

function withCitations(reply: string, citations: Exchange['citations']): ReactNode[] {
  return reply.split(quoted).map((part, at) => {
    const citation = at % 2 === 1 && citations[at >> 1]
    if (citation) return <Citation key={at} {...citation} />
    return citations.length > 0 && at > 0 ? part.replace(/^[\s。，；.,;]+/, '') : part
  })
}

function Turn({ turn, isLast }: { turn: Exchange; isLast: boolean }) {
  const { id, question, reply, streaming, failure, citations } = turn
  const { t } = useTranslation()
  const { ref, work } = useChapter()
  const text = useDraftText({ id, text: reply, state: streaming ? 'streaming' : 'draft' })
  const knew = dotted(turn.wholeBook && t('talk.wholeBook'), turn.withPlan && t('talk.withPlan'))
  const plain = text.replace(quoted, '“$1”')
  const end = useRef<HTMLDivElement>(null)
  useEffect(() => {
    if (isLast) end.current?.scrollIntoView({ block: 'nearest' })
  }, [text, streaming, isLast])

  async function asBeats(): Promise<void> {
    const { beats } = await call('plans.get', ref)
    await call('plans.setBeats', { ...ref, beats: beatsFromReply(plain) })
    offerUndo(t('talk.becameBeats'), () => call('plans.setBeats', { ...ref, beats }))
  }
  async function asNote(): Promise<void> {
    await call('drafts.addNote', { ...ref, note: plain })
    toast(t('talk.becameNote'))
  }
  return (
    <article className="turn stack" lang={work.language} aria-busy={streaming}>
      <p className="asked verbatim">{question}</p>
      {knew && <small className="muted">{knew}</small>}
      <div className="card">
        <div className="verbatim">{text ? withCitations(text, citations) : streaming && t('draft.waiting')}</div>
        {failure && failure.code !== 'cancelled' && <p className="alert">{describeFailure(failure)}</p>}
        <div ref={end} className="row turn-end">
          {!streaming && text && <Button onClick={() => act(asBeats)}>{t('talk.asBeats')}</Button>}
          {!streaming && text && <Button onClick={() => act(asNote)}>{t('talk.asNote')}</Button>}
        </div>
      </div>
    </article>
  )
}

type Reach = Pick<Exchange, 'withPlan' | 'wholeBook'>
const useReach = keptStore<Record<string, Reach | undefined>>('talk', {})

export function TalkTab() {
  const { t } = useTranslation()
  const { ref, subject } = useChapter()
  const { data: turns } = useRead('talk.list', ref)
  const [question, type] = useTyped(`talk ${ref.chapterId}`)
  const { withPlan, wholeBook } = useReach((all) => all[ref.workId]) ?? { withPlan: false, wholeBook: false }
  const setReach = (change: Partial<Reach>) => useReach.setState({ [ref.workId]: { withPlan, wholeBook, ...change } })
  const withModel = useWithModel()
  const streaming = turns?.some((each) => each.streaming)

  const send = withModel(() => {
    if (streaming || !question.trim()) return
    act(async () => {
      type('')
      const { reply } = await call('talk.ask', { ...subject, question, withPlan, wholeBook }).catch(
        (error: unknown) => {
          type(question)
          throw error
        },
      )
      if (!reply) type(question)
    })
  })
  async function startAfresh(): Promise<void> {
    const exchangeIds = turns?.map(({ id }) => id) ?? []
    await call('talk.setAside', { ...ref, exchangeIds, aside: true })
    announce(t('talk.cleared'))
  }

  return (
    <>
      {turns?.length === 0 && <Empty title={t('talk.empty')}>{t('talk.emptyHint')}</Empty>}
      {turns?.map((each) => (
        <Turn key={each.id} turn={each} isLast={each === turns.at(-1)} />
      ))}
      <div className="talk-box stack">
        <textarea
          className="input"
          rows={3}
          maxLength={20_000}
          aria-label={t('talk.question')}
          placeholder={t('talk.placeholder')}
          value={question}
          onChange={({ target }) => type(target.value)}
          onKeyDown={(event) => {
            if (event.key !== 'Enter' || event.shiftKey || isComposing(event.nativeEvent)) return
            event.preventDefault()
            send()
          }}
        />
        <div className="row wrap">
          <Tick label={t('talk.wholeBook')} checked={wholeBook} onChange={(on) => setReach({ wholeBook: on })} />
          <Tick label={t('talk.withPlan')} checked={withPlan} onChange={(on) => setReach({ withPlan: on })} />
        </div>
        <div className="row">
          {Boolean(turns?.length) && !streaming && (
            <Button kind="quiet" onClick={() => act(startAfresh)}>
              {t('talk.fresh')}
            </Button>
          )}
          <span className="spacer" />
          {streaming ? (
            <Button onClick={() => act(() => call('talk.stop', ref))}>{t('app.stop')}</Button>
          ) : (
            <Button kind="primary" disabled={!question.trim()} onClick={send}>
              {t('talk.send')}
            </Button>
          )}
        </div>
      </div>
    </>
  )
}
