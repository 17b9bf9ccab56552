import { useTranslation } from '../../i18n'
import type { FormValues } from '../../ui/Dialog'
import { TextField } from '../../ui/Field'

interface Move {
  amount: number | null
  total: number | null
}

/** A counter's step, as in "+60 → 67". Empty if it has neither number. */
export const moveInWords = ({ amount, total }: Move): string =>
  [amount && `${amount > 0 ? '+' : '−'}${Math.abs(amount)}`, total !== null && `→ ${total}`].filter(Boolean).join(' ')

/** Asks for the numbers of a counter's step. Read them with `moveIn`. */
export function MoveFields({ move }: { move?: Move }) {
  const { t } = useTranslation()
  const number = { type: 'number', step: 'any' }
  return (
    <div className="field-row">
      <TextField
        {...number}
        name="amount"
        label={t('counters.amount')}
        placeholder={t('counters.amountHint')}
        defaultValue={move?.amount ?? ''}
      />
      <TextField
        {...number}
        name="total"
        label={t('counters.total')}
        placeholder={t('app.optional')}
        defaultValue={move?.total ?? ''}
      />
    </div>
  )
}

export function moveIn(value: FormValues): Move {
  const figure = (name: string) => (value(name) === '' ? null : Number(value(name)))
  return { amount: figure('amount'), total: figure('total') }
}
