import { Pencil, Plus, X } from 'lucide-react'
import { useState } from 'react'
import type { Entry } from '@shared/contract/bible'
import type { Counter } from '@shared/contract/counters'
import { call } from '../../app/bridge'
import { useWork } from '../../app/open-work'
import { useRead } from '../../app/queries'
import { useTranslation } from '../../i18n'
import { Button, IconButton } from '../../ui/Button'
import { Dialog, type FormValues } from '../../ui/Dialog'
import { TextField } from '../../ui/Field'
import { Paged } from '../../ui/Paged'
import { keepingPrevious, useAsOf } from '../memory/as-of'
import { MoveFields, moveIn, moveInWords } from '../memory/figures'
import { SinceField, sinceIn } from '../memory/inputs'
import { ChapterLink, retract, StateTag } from '../memory/Stamp'

type Step = Counter['steps'][number]

interface Editing {
  counter?: Counter
  step?: Step
}

function StepDialog({ entry, counter, step, onClose }: Editing & { entry: Entry; onClose: () => void }) {
  const { t } = useTranslation()
  const { workId, catalog } = useWork()
  const { position } = useAsOf()
  const known = catalog.fieldsOf(entry.type).flatMap(({ kind, label }) => (kind === 'counter' ? label : []))
  const run = (value: FormValues) =>
    call('counters.record', {
      workId,
      entityId: entry.id,
      name: counter?.field ?? value('name'),
      unit: value('unit'),
      ...moveIn(value),
      since: sinceIn(value),
      factId: step?.id,
    })
  const title = step
    ? t('counters.correct')
    : counter
      ? `${counter.label} · ${t('counters.record')}`
      : t('counters.add')
  return (
    <Dialog title={title} onClose={onClose} submit={{ label: t('app.save'), run }}>
      {!counter && (
        <div className="field-row">
          <TextField
            name="name"
            label={t('counters.name')}
            placeholder={t('counters.nameExample')}
            suggestions={known}
            required
            maxLength={200}
          />
          <TextField name="unit" label={t('counters.unit')} placeholder={t('app.optional')} maxLength={200} />
        </div>
      )}
      <MoveFields move={step} />
      {step?.quote && <p className="quote">{step.quote}</p>}
      <SinceField position={step?.position ?? position} />
    </Dialog>
  )
}

/** The balance after each chapter, up to the one at `end`. It has a gap where the balance is unknown. */
function BalanceChart({ counter: { label, steps }, end }: { counter: Counter; end: number }) {
  const { t } = useTranslation()
  const [low, high] = steps.reduce(
    ([low, high], { balance }) => [Math.min(low, balance ?? 0), Math.max(high, balance ?? 0)],
    [0, 0],
  )
  const x = (position: number) => (100 * position) / (end + 1)
  const y = (balance: number) => 38 - (36 * (balance - low)) / (high - low || 1)
  const line = steps.map(({ position, balance }, at) => {
    if (balance === null) return ''
    const start = (steps[at - 1]?.balance ?? null) === null ? `M${x(position)} ${y(balance)}` : `V${y(balance)}`
    return `${start}H${x(steps[at + 1]?.position ?? end + 1)}`
  })
  return (
    <svg
      className="balance-chart"
      viewBox="0 0 100 40"
      preserveAspectRatio="none"
      role="img"
      aria-label={t('counters.chart', { name: label })}
    >
      <path className="axis" d={`M0 ${y(0)}H100`} />
      <path d={line.join('')} />
      <path className="fault" d={steps.map(({ fault, position }) => (fault ? `M${x(position)} 0V40` : '')).join('')} />
    </svg>
  )
}

function CounterCard({ counter, onEdit }: { counter: Counter; onEdit: (editing: Editing) => void }) {
  const { t } = useTranslation()
  const { workId } = useWork()
  const [open, setOpen] = useState(false)
  const { label, unit, steps } = counter
  const balance = steps.at(-1)?.balance ?? null
  const line = (step: Step) => (
    <div key={step.id} className="row small">
      <ChapterLink position={step.position} quote={step.quote} />
      <span>{moveInWords(step) || t('counters.unknown')}</span>
      {step.fault && <span className="alert">{t(`counters.${step.fault}`, { sum: step.sum })}</span>}
      <StateTag state={step.state} />
      <span className="spacer" />
      <IconButton icon={Pencil} label={t('counters.correct')} onClick={() => onEdit({ counter, step })} />
      <IconButton icon={X} label={t('bible.remove')} onClick={() => retract(workId, step.id)} />
    </div>
  )
  return (
    <div className="card" role="group" aria-label={label}>
      <div className="row">
        <span className="muted spacer one-line">{label}</span>
        <strong className="balance">{balance ?? t('counters.unknown')}</strong>
        {balance !== null && <span className="muted">{unit}</span>}
        <IconButton icon={Plus} label={t('counters.record')} onClick={() => onEdit({ counter })} />
      </div>
      <BalanceChart counter={counter} end={useAsOf().position} />
      <Paged items={steps.filter(({ fault }) => open || fault).reverse()} size={open ? 12 : 3}>
        {line}
      </Paged>
      <div>
        <Button kind="quiet" aria-expanded={open} onClick={() => setOpen(!open)}>
          {t('counters.steps')}
        </Button>
      </div>
    </div>
  )
}

/** An entry's counters as of the slider, each with its chart. */
export function Counters({ entry }: { entry: Entry }) {
  const { t } = useTranslation()
  const { catalog } = useWork()
  const { data = [] } = useRead('counters.list', { ...useAsOf().input, entityId: entry.id }, keepingPrevious)
  const [editing, setEditing] = useState<Editing>()
  return (
    <>
      <div className="counters">
        {data.map(
          (counter) =>
            catalog.field(entry.type, counter.field)?.shown && (
              <CounterCard key={counter.field} counter={counter} onEdit={setEditing} />
            ),
        )}
        <div>
          <Button kind="quiet" icon={Plus} onClick={() => setEditing({})}>
            {t('counters.add')}
          </Button>
        </div>
      </div>
      {editing && <StepDialog entry={entry} {...editing} onClose={() => setEditing(undefined)} />}
    </>
  )
}
