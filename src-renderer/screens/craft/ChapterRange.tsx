import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { useWork } from '../../app/open-work'
import { TextField } from '../../ui/Field'

/** Two fields for chapter numbers, and the positions that they span. A range at an end takes in what is unnumbered there. */
export function useChapterRange(lastFew = Infinity) {
  const { t } = useTranslation()
  const { chapters, numberAt, positionOfNumber } = useWork()
  const last = Math.max(1, numberAt(chapters.findLastIndex(({ status }) => status !== 'planned') + 1))
  const [typed, setTyped] = useState({ from: String(Math.max(1, last - lastFew + 1)), to: String(last) })
  const numberIn = (text: string) => Math.min(last, Math.max(1, Math.floor(Number(text)) || 1))
  const [low, high] = [
    Math.min(numberIn(typed.from), numberIn(typed.to)),
    Math.max(numberIn(typed.from), numberIn(typed.to)),
  ]
  const field = (end: 'from' | 'to') => (
    <TextField
      label={t(`craft.${end}`)}
      type="number"
      min={1}
      max={last}
      value={typed[end]}
      onChange={({ target }) => setTyped({ ...typed, [end]: target.value })}
    />
  )
  return {
    from: low === 1 ? 1 : positionOfNumber(low),
    to: high === last ? chapters.length : positionOfNumber(high),
    fields: (
      <div className="field-row">
        {field('from')}
        {field('to')}
      </div>
    ),
  }
}
