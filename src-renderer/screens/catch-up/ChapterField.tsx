import { useState } from 'react'
import { chapterHeading } from '@shared/prose/headings'
import { useWork } from '../../app/open-work'
import { SelectField } from '../../ui/Field'

interface ChapterFieldProps {
  label: string
  position: number
  onChange: (position: number) => void
}

/** Chooses a chapter. Its thousands of options are drawn only once the author reaches for it. */
export function ChapterField({ label, position, onChange }: ChapterFieldProps) {
  const { work, chapters } = useWork()
  const [wanted, setWanted] = useState(false)
  const offered = wanted ? chapters : chapters.slice(position - 1, position)
  return (
    <SelectField
      label={label}
      value={position}
      onFocus={() => setWanted(true)}
      onPointerEnter={() => setWanted(true)}
      onChange={({ target }) => onChange(Number(target.value))}
      options={offered.map((chapter) => [String(chapter.position), chapterHeading(work, chapter)])}
    />
  )
}
