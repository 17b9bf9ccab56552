import { useTranslation } from 'react-i18next'
import type { Thread } from '@shared/contract/threads'
import { clip } from '@shared/prose/text'
import { call } from '../../app/bridge'
import { Dialog, type FormValues } from '../../ui/Dialog'
import { SelectField, TextArea, TextField } from '../../ui/Field'
import { showPanel, useChapter } from './desk-state'

interface Props {
  /** The selected text. */
  quote?: string
  onClose: () => void
}

export function PlantDialog({ quote, onClose }: Props) {
  const { t } = useTranslation()
  const { ref, chapter, chapters } = useChapter()
  const number = chapters.slice(0, chapter.position).findLast((each) => each.number !== null)?.number ?? 0

  /** How many chapters on from this one a chapter number lies, counting the unnumbered ones between. */
  function chaptersUntil(wanted: number): number {
    const last = chapters.findLast((each) => each.number !== null)?.number ?? 0
    const position = chapters.find((each) => each.number === wanted)?.position ?? chapters.length + wanted - last
    return Math.max(0, position - chapter.position)
  }

  async function run(value: FormValues): Promise<void> {
    const [from, to = from] = [value('from'), value('to')]
      .filter(Boolean)
      .map(Number)
      .sort((a, b) => a - b)
      .map(chaptersUntil)
    const { id } = await call('threads.plant', {
      ...{ ...ref, quote, title: value('title'), note: value('note') },
      importance: value('importance') as Thread['importance'],
      dueIn: from === undefined || to === undefined ? undefined : [from, to],
    })
    showPanel('threads', id)
  }

  return (
    <Dialog title={t('threads.plant')} onClose={onClose} submit={{ label: t('threads.plantIt'), run }}>
      {quote && <p className="quote">{clip(quote, 200)}</p>}
      <TextField
        name="title"
        label={t('threads.title')}
        placeholder={t('threads.titleHint')}
        required
        maxLength={200}
      />
      <TextArea name="note" label={t('threads.note')} hint={t('threads.noteHint')} rows={2} />
      <div className="field-row">
        <SelectField
          name="importance"
          label={t('threads.importance')}
          options={[
            ['minor', t('threads.minor')],
            ['major', t('threads.major')],
          ]}
        />
        <TextField
          name="from"
          type="number"
          min={number}
          max={number + 9000}
          label={t('threads.dueFrom')}
          placeholder={t('app.optional')}
        />
        <TextField
          name="to"
          type="number"
          min={number}
          max={number + 9000}
          label={t('threads.dueTo')}
          placeholder={t('app.optional')}
        />
      </div>
    </Dialog>
  )
}

export function StepDialog({ quote, onClose }: Props) {
  const { t } = useTranslation()
  const { ref, threads } = useChapter()
  const live = threads.filter(({ status }) => status !== 'closed')

  async function run(value: FormValues): Promise<void> {
    const kind = value('kind') as 'touched' | 'closed'
    await call('threads.step', { ...ref, quote, threadId: value('thread'), kind, note: value('note') })
    showPanel('threads', value('thread'))
  }

  return (
    <Dialog title={t('threads.step')} onClose={onClose} submit={{ label: t('app.save'), run }}>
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
