import type { Member } from '@shared/contract/catch-up'
import { useWork } from '../../app/open-work'
import { useTranslation } from '../../i18n'
import { Input, Select } from '../../ui/Field'

export type Row = Omit<Member, 'possessions'> & { possessions: string }

interface Line {
  row: Row
  /** Its name is still to be typed. */
  isNew?: boolean
  onChange: (change: Partial<Row>) => void
}

const typedFields = ['rank', 'location', 'possessions'] as const

function CastRow({ row, isNew, onChange }: Line) {
  const { t } = useTranslation()
  const { catalog } = useWork()
  const labelOf = (key: string) => `${row.name} ${catalog.field('character', key)?.label ?? ''}`.trim()
  const statuses = catalog.field('character', 'status')?.options ?? []
  const text = (key: 'name' | (typeof typedFields)[number], label: string) => (
    <Input
      aria-label={label}
      title={row[key]}
      autoFocus={key === 'name'}
      value={row[key]}
      onChange={({ target }) => onChange({ [key]: target.value })}
    />
  )
  return (
    <tr>
      <th scope="row">{isNew ? text('name', t('catchUp.standing.name')) : <span>{row.name}</span>}</th>
      <td>
        <input
          type="checkbox"
          aria-label={`${row.name} ${t('catchUp.standing.protagonist')}`}
          checked={row.protagonist}
          onChange={({ target }) => onChange({ protagonist: target.checked })}
        />
      </td>
      <td>
        <Select
          fills
          label={labelOf('status')}
          value={row.status}
          options={[['', ''], ...statuses.map(({ value, label }) => [value, label] as const)]}
          onChange={(status) => onChange({ status })}
        />
      </td>
      {typedFields.map((key) => (
        <td key={key}>{text(key, labelOf(key))}</td>
      ))}
    </tr>
  )
}

/** Where each person stands, in cells that can be typed over. */
export function CastTable({ lines }: { lines: readonly Line[] }) {
  const { t } = useTranslation()
  const { catalog } = useWork()
  if (lines.length === 0) return null
  return (
    <table className="standing">
      <thead>
        <tr>
          <th>{t('catchUp.standing.name')}</th>
          <th>{t('catchUp.standing.protagonist')}</th>
          {['status', ...typedFields].map((key) => (
            <th key={key}>
              {catalog.field('character', key)?.label}
              {key === 'possessions' && t('catchUp.standing.listHint')}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {lines.map((line, at) => (
          <CastRow key={line.isNew ? at - lines.findIndex(({ isNew }) => isNew) : `:${line.row.name}`} {...line} />
        ))}
      </tbody>
    </table>
  )
}
