import { useState } from 'react'
import { roles } from '@shared/bible/built-in-types'
import type { Profile } from '@shared/contract/bible'
import { call } from '../../app/bridge'
import { useNavigation } from '../../app/navigation'
import { useWork } from '../../app/open-work'
import { useTranslation } from '../../i18n'
import { Dialog, type FormEdits, type FormValues } from '../../ui/Dialog'
import { SelectField, TextArea, TextField } from '../../ui/Field'
import { EntityField, sinceEdit, SinceField, sinceIn, useEntries, ValueField } from './inputs'

interface Props {
  entry: Profile['entry']
  onClose: () => void
}

interface EntityDialogProps extends Partial<Props> {
  /** What the form starts with. */
  start?: Partial<Pick<Props['entry'], 'name' | 'type' | 'role'>>
  onClose: () => void
}

/** Without an `entry`, makes a new one. */
export function EntityDialog({ entry, start = entry, onClose }: EntityDialogProps) {
  const { t } = useTranslation()
  const { workId, catalog, chapters } = useWork()
  const [type, setType] = useState(start?.type ?? catalog.under('entity')[0]?.key ?? '')
  const asked = entry
    ? []
    : catalog
        .fieldsOf(type)
        .filter(
          ({ key, kind, editable, required, initial }) =>
            (required === true || Boolean(initial)) && editable && kind !== 'counter' && key !== 'description',
        )
  async function run(value: FormValues, edit: FormEdits): Promise<void> {
    const fields = { workId, type: value('type'), role: value('role') || null, since: sinceIn(value) }
    if (entry) {
      await call('entities.update', { ...fields, entityId: entry.id, since: sinceEdit(value, edit) })
      return
    }
    const values = Object.fromEntries([
      ['description', value('description')],
      ...asked.map(({ key }) => [key, value(`field:${key}`)] as const),
    ])
    const { id } = await call('entities.create', { ...fields, name: value('name'), values })
    useNavigation.setState({ entityId: id })
  }
  const roleKeys = [...new Set([...roles, entry?.role ?? roles[0]])]
  return (
    <Dialog title={entry?.name ?? t('bible.newEntry')} onClose={onClose} submit={{ label: t('app.save'), run }}>
      {!entry && <TextField name="name" label={t('bible.name')} defaultValue={start?.name} required maxLength={200} />}
      <div className="field-row">
        <SelectField
          name="type"
          label={t('bible.type')}
          value={type}
          onChange={({ target }) => setType(target.value)}
          options={catalog.under('entity').map(({ key, label }) => [key, label])}
        />
        <SelectField
          name="role"
          label={t('bible.role')}
          defaultValue={start?.role ?? ''}
          options={[['', '—'], ...roleKeys.map((role) => [role, t(`bible.roles.${role}`, role)] as const)]}
        />
      </div>
      {!entry && (
        <TextArea
          name="description"
          label={t('bible.description')}
          placeholder={t('app.optional')}
          maxLength={20_000}
        />
      )}
      {asked.map((field) => (
        <ValueField key={field.key} field={field} name={`field:${field.key}`} />
      ))}
      <SinceField
        label={t('bible.knownSince')}
        hint={t('bible.knownSinceHint')}
        position={chapters.find(({ id }) => id === entry?.since)?.position ?? 0}
      />
    </Dialog>
  )
}

export function AliasDialog({ entry, onClose }: Props) {
  const { t } = useTranslation()
  const { workId } = useWork()
  const run = (value: FormValues) =>
    call('entities.addAlias', { workId, entityId: entry.id, name: value('name'), since: sinceIn(value) })
  return (
    <Dialog title={t('bible.addAlias')} onClose={onClose} submit={{ label: t('app.save'), run }}>
      <TextField name="name" label={t('bible.alias')} required maxLength={200} />
      <SinceField label={t('bible.revealedIn')} hint={t('bible.revealedHint')} position={0} />
    </Dialog>
  )
}

export function MergeDialog({ entry, onClose }: Props) {
  const { t } = useTranslation()
  const { workId } = useWork()
  const { idOf } = useEntries()
  const run = async (value: FormValues) =>
    call('entities.merge', { workId, entityId: entry.id, intoId: idOf(value('into')), since: sinceIn(value) })
  return (
    <Dialog title={t('bible.merge')} onClose={onClose} submit={{ label: t('bible.mergeIt'), run }}>
      <EntityField name="into" label={t('bible.mergeInto', { name: entry.name })} required />
      <SinceField label={t('bible.revealedIn')} hint={t('bible.mergeHint')} position={0} />
    </Dialog>
  )
}
