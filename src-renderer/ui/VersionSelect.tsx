import { formatTime, useTranslation } from '../i18n'
import { Select } from './Field'

interface Props {
  versions: readonly { version: number; createdAt: string }[]
  value?: number
  onChange: (version: number) => void
}

/** Chooses among numbered versions, the newest first. */
export function VersionSelect({ versions, value, onChange }: Props) {
  const { t } = useTranslation()
  const options = versions
    .toSorted((a, b) => b.version - a.version)
    .map(
      ({ version, createdAt }) =>
        [`${version}`, `${t('agents.version', { version })} · ${formatTime(createdAt)}`] as const,
    )
  return (
    <Select
      label={t('style.versions')}
      value={String(value)}
      options={options}
      onChange={(chosen) => onChange(Number(chosen))}
    />
  )
}
