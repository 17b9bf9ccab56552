import i18next from 'i18next'
import { useState } from 'react'
import { isTimeless, type FieldDef } from '@shared/bible/schema'
import type { Input } from '@shared/contract'
import type { Held } from '@shared/contract/bible'
import { NameMatcher } from '@shared/prose/names'
import { clip } from '@shared/prose/text'
import { call } from '../../app/bridge'
import { showView } from '../../app/navigation'
import { useWork } from '../../app/open-work'
import { useRead } from '../../app/queries'
import { announce } from '../../app/undo'
import { useTranslation } from '../../i18n'
import { Dialog, type FormEdits, type FormValues } from '../../ui/Dialog'
import { SelectField } from '../../ui/Field'
import { useAsOf } from './as-of'
import { MoveFields, moveIn } from './figures'
import { sinceEdit, SinceField, sinceIn, ValueField } from './inputs'

interface RecordProps {
  subject: string
  field: FieldDef
  /** Whether the field has never had a value. */
  first: boolean
  /** A value that stops being true. */
  ending?: Held
  onClose: () => void
}

/** Something that happens in the story: a field takes a value, or loses one, in some chapter. */
export function RecordDialog({ subject, field, first, ending, onClose }: RecordProps) {
  const { t } = useTranslation()
  const { workId, idAt } = useWork()
  const { position } = useAsOf()
  function run(value: FormValues) {
    const change = ending
      ? { value: field.kind === 'list' ? ending.value : null, remove: true }
      : { value: value('value') }
    return call('facts.record', {
      workId,
      subject,
      field: field.key,
      ...change,
      since: subject === 'chapter' ? idAt(position) : sinceIn(value),
    })
  }
  return (
    <Dialog
      title={ending ? t('bible.noLonger', { text: ending.text }) : t('bible.record')}
      onClose={onClose}
      submit={{ label: t('app.save'), run }}
    >
      {!ending && <ValueField field={field} name="value" required />}
      {subject !== 'chapter' && (
        <SinceField hint={t('bible.sinceHint')} position={first && isTimeless(field) ? 0 : position} />
      )}
    </Dialog>
  )
}

/** Changes or removes a fact, and leads to the passages that may rely on it. */
export async function changeFact(change: Input<'facts.change'>): Promise<void> {
  const { passages: count } = await call('facts.change', change)
  if (count > 0)
    announce(i18next.t('bible.reliant', { count }), {
      action: { label: i18next.t('bible.seeList'), run: () => showView('inbox') },
    })
}

const ways = ['always', 'from_now_on', 'remove'] as const

/** The author's own change of mind about a fact. */
export function ChangeDialog({
  subject,
  field,
  held,
  onClose,
}: Omit<RecordProps, 'first' | 'ending'> & { held: Held }) {
  const { t } = useTranslation()
  const { workId } = useWork()
  const [way, setWay] = useState<(typeof ways)[number]>('always')
  const run = (value: FormValues, edit: FormEdits) =>
    changeFact({
      workId,
      factId: held.factId,
      ...(way === 'remove' ? { value: null } : { value: edit('value') ?? held.value, when: way }),
      ...(way === 'always' && { since: sinceEdit(value, edit) }),
    })
  return (
    <Dialog title={t('bible.correct')} onClose={onClose} submit={{ label: t('app.save'), run }}>
      {way !== 'remove' && (
        <ValueField field={field} name="value" value={field.kind === 'reference' ? held.text : held.value} required />
      )}
      <SelectField
        label={t('bible.way')}
        hint={t(`bible.wayHint.${way}`)}
        value={way}
        options={ways.map((each) => [each, t(`bible.ways.${each}`)])}
        onChange={({ target }) => setWay(target.value as typeof way)}
      />
      <div className="stack" hidden={way !== 'always' || subject === 'chapter'}>
        <SinceField position={held.position} hint={held.quote ? t('bible.quoteStays') : undefined} />
        {held.quote && <p className="quote">{clip(held.quote, 200)}</p>}
      </div>
    </Dialog>
  )
}

/** Records a fact with selected words as its evidence. */
export function QuoteFactDialog({
  chapterId,
  quote,
  onClose,
}: {
  chapterId: string
  quote: string
  onClose: () => void
}) {
  const { t } = useTranslation()
  const { workId, catalog } = useWork()
  const { data: cast } = useRead('bible.cast', { workId, chapterId })
  const [chosenId, setChosenId] = useState<string>()
  const [key, setKey] = useState('')
  const subjects = [...(cast ?? []), { id: 'work', name: catalog.label('work'), type: 'work' }]
  // Whoever the quote names first, by any of their names.
  const [named] = new NameMatcher(cast?.flatMap(({ name, aliases }) => [name, ...aliases]) ?? []).find(quote)
  const namedId = cast?.find(({ name, aliases }) => [name, ...aliases].includes(named?.name ?? ''))?.id
  const subject = subjects.find(({ id }) => id === (chosenId ?? namedId)) ?? subjects[0]
  const fields = catalog.fieldsOf(subject?.type ?? '').filter(({ shown, editable }) => shown && editable)
  const field = fields.find((each) => each.key === key) ?? fields[0]
  if (!cast || !subject || !field) return null
  const proof = { workId, since: chapterId, quote }
  const run = (value: FormValues) =>
    field.kind === 'counter'
      ? call('counters.record', { ...proof, entityId: subject.id, name: field.key, ...moveIn(value) })
      : call('facts.record', { ...proof, subject: subject.id, field: field.key, value: value('value') })
  return (
    <Dialog title={t('bible.fromQuote')} onClose={onClose} submit={{ label: t('app.save'), run }}>
      <p className="quote">{clip(quote, 200)}</p>
      <div className="field-row">
        <SelectField
          label={t('bible.about')}
          value={subject.id}
          options={subjects.map(({ id, name }) => [id, name])}
          onChange={({ target }) => setChosenId(target.value)}
        />
        <SelectField
          label={t('types.field')}
          value={field.key}
          options={fields.map((each) => [each.key, each.label])}
          onChange={({ target }) => setKey(target.value)}
        />
      </div>
      {field.kind === 'counter' ? <MoveFields /> : <ValueField key={field.key} field={field} name="value" required />}
    </Dialog>
  )
}
