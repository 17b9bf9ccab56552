import { useState } from 'react'
import { useWork } from '../../app/open-work'
import { useTranslation } from '../../i18n'
import { SelectField } from '../../ui/Field'

interface ChapterFieldProps {
  label: string
  hint?: string
  name?: string
  /** Also offers position 0, by this name. */
  start?: string
  position: number
  onChange: (position: number) => void
}

const drawnAtOnce = 50

/** Chooses a chapter. A long book's options are drawn only once the author reaches for them. */
export function ChapterField({ start, position, onChange, ...labels }: ChapterFieldProps) {
  const { chapters, headingAt } = useWork()
  const [wanted, setWanted] = useState(chapters.length <= drawnAtOnce)
  const offered = wanted ? chapters : chapters.filter((chapter) => chapter.position === position)
  const options = offered.map((chapter) => [String(chapter.position), headingAt(chapter.position)] as const)
  return (
    <SelectField
      {...labels}
      value={position}
      onFocus={() => setWanted(true)}
      onPointerEnter={() => setWanted(true)}
      onChange={({ target }) => onChange(Number(target.value))}
      options={start ? [['0', start], ...options] : options}
    />
  )
}

/** Two fields, and the positions that they span in whichever order they were chosen. */
export function useChapterRange(from: number, to: number) {
  const { t } = useTranslation()
  const [ends, setEnds] = useState({ from: Math.max(1, from), to: Math.max(1, to) })
  const field = (end: 'from' | 'to') => (
    <ChapterField label={t(`app.${end}`)} position={ends[end]} onChange={(at) => setEnds({ ...ends, [end]: at })} />
  )
  return {
    from: Math.min(ends.from, ends.to),
    to: Math.max(ends.from, ends.to),
    fields: (
      <div className="field-row">
        {field('from')}
        {field('to')}
      </div>
    ),
  }
}
