import { Plus } from 'lucide-react'
import { useState, type ComponentProps } from 'react'
import type { Point, Thread } from '@shared/contract/threads'
import { clip } from '@shared/prose/text'
import { call } from '../../app/bridge'
import { useWork } from '../../app/open-work'
import { useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { Dialog, type FormEdits, type FormValues } from '../../ui/Dialog'
import { SelectField, TextArea, TextField } from '../../ui/Field'
import { Tick } from '../../ui/Tick'
import { useEntries } from '../memory/inputs'

interface Props {
  board: Thread[]
  /** The position of the chapter in question. */
  now: number
  /** The selected text. */
  quote?: string
  onSaved?: (threadId: string) => void
  onClose: () => void
}

/** In chapters, for a window that is given only its end. */
const usualWindow = 10

/** Plants a thread, or edits `thread`. */
export function ThreadDialog({ thread, board, now, quote, onSaved, onClose }: Props & { thread?: Thread }) {
  const { t } = useTranslation()
  const { workId, idAt, numberAt, positionOfNumber } = useWork()
  const { entries, idsOf, namesOf } = useEntries()
  const others = board.filter(
    ({ id, status }) => id !== thread?.id && (status !== 'closed' || thread?.needs.includes(id)),
  )
  const numberOf = (point?: Point) => point && numberAt(point.position)

  /** Null if both bounds are blank. One that the author has not touched stays where it is. */
  function windowIn(edit: FormEdits): [number, number] | null {
    const [from, to] = (['from', 'to'] as const).map((end) => {
      const typed = edit(end)
      if (typed === undefined) return thread?.due?.[end].position
      return typed ? Math.max(1, positionOfNumber(Number(typed), now)) : undefined
    })
    if (!to) return from ? [from, from] : null
    const planted = thread ? (thread.planted?.position ?? 0) : now
    const start = from ?? Math.min(to, Math.max(planted + 1, to - usualWindow + 1))
    return [Math.min(start, to), Math.max(start, to)]
  }

  async function run(value: FormValues, edit: FormEdits): Promise<void> {
    const importance = value('importance') as Thread['importance']
    const details = { workId, title: value('title'), importance, note: edit('note'), payoff: edit('payoff') }
    const ids = others.map(({ id }) => id)
    // The form does not list threads that are planted later, so dependencies on those are kept as they are.
    const needs = [...(thread?.needs.filter((id) => !ids.includes(id)) ?? []), ...ids.filter(value)]
    const due = windowIn(edit)
    if (!thread) {
      const planting = { ...details, needs, due: due ?? undefined, chapterId: idAt(now) ?? '', quote }
      const { id } = await call('threads.plant', planting)
      return onSaved?.(id)
    }
    const touched = (...names: string[]) => names.some((name) => edit(name) !== undefined)
    await call('threads.update', {
      ...details,
      threadId: thread.id,
      asOf: idAt(now),
      ...(touched('from', 'to') && { due }),
      ...(touched(...ids) && { needs }),
      ...(touched('entities') && { entityIds: idsOf(value('entities')) }),
    })
  }

  const bound = {
    type: 'number',
    min: thread ? 1 : Math.max(1, numberAt(now)),
    max: 90_000,
    placeholder: t('app.optional'),
  }
  return (
    <Dialog
      title={thread?.code ?? t('threads.plant')}
      onClose={onClose}
      submit={{ label: t(thread ? 'app.save' : 'threads.plantIt'), run }}
    >
      {quote && <p className="quote">{clip(quote, 200)}</p>}
      <TextField
        name="title"
        label={t('threads.title')}
        placeholder={t('threads.titleHint')}
        defaultValue={thread?.title}
        required
        maxLength={200}
      />
      <TextArea
        name="note"
        label={t('threads.note')}
        hint={t('threads.noteHint')}
        defaultValue={thread?.note}
        rows={2}
      />
      <TextField
        name="payoff"
        label={t('threads.payoff')}
        hint={t('threads.payoffHint')}
        defaultValue={thread?.payoff}
      />
      <div className="field-row">
        <SelectField
          name="importance"
          label={t('threads.importance')}
          defaultValue={thread?.importance}
          options={[
            ['minor', t('threads.minor')],
            ['major', t('threads.major')],
          ]}
        />
        <TextField name="from" label={t('threads.dueFrom')} defaultValue={numberOf(thread?.due?.from)} {...bound} />
        <TextField name="to" label={t('threads.dueTo')} defaultValue={numberOf(thread?.due?.to)} {...bound} />
      </div>
      {thread && (
        <TextField
          key={entries.length}
          name="entities"
          label={t('threads.entities')}
          placeholder={t('bible.namesHint')}
          defaultValue={namesOf(thread.entityIds)}
        />
      )}
      {others.length > 0 && (
        <details open={Boolean(thread?.needs.length)}>
          <summary>{t('threads.needs')}</summary>
          <div className="needs">
            {others.map(({ id, code, title }) => (
              <Tick key={id} name={id} label={`${code} ${title}`} defaultChecked={thread?.needs.includes(id)} />
            ))}
          </div>
        </details>
      )}
    </Dialog>
  )
}

export function StepDialog({ board, now, quote, onSaved, onClose }: Props) {
  const { t } = useTranslation()
  const { workId, idAt, nameAt } = useWork()
  const live = board.filter(({ status }) => status !== 'closed')

  async function run(value: FormValues): Promise<void> {
    const kind = value('kind') as 'touched' | 'closed'
    await call('threads.step', {
      workId,
      chapterId: idAt(now) ?? '',
      quote,
      threadId: value('thread'),
      kind,
      note: value('note'),
    })
    onSaved?.(value('thread'))
  }

  return (
    <Dialog title={`${t('threads.step')} · ${nameAt(now)}`} onClose={onClose} submit={{ label: t('app.save'), run }}>
      {quote && <p className="quote">{clip(quote, 200)}</p>}
      <div className="field-row">
        <SelectField
          name="thread"
          label={t('threads.which')}
          options={live.map(({ id, code, title }) => [id, `${code} ${title}`])}
        />
        <SelectField
          name="kind"
          label={t('threads.stepKind')}
          options={[
            ['touched', t('threads.touched')],
            ['closed', t('threads.closed')],
          ]}
        />
      </div>
      <TextArea name="note" label={t('threads.note')} rows={2} />
    </Dialog>
  )
}

export function PlantButton(props: Omit<ComponentProps<typeof ThreadDialog>, 'onClose'>) {
  const { t } = useTranslation()
  const [planting, setPlanting] = useState(false)
  return (
    <>
      <Button icon={Plus} onClick={() => setPlanting(true)}>
        {t('threads.plant')}
      </Button>
      {planting && <ThreadDialog {...props} onClose={() => setPlanting(false)} />}
    </>
  )
}
