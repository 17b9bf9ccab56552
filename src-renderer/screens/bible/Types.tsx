import { Plus } from 'lucide-react'
import { nanoid } from 'nanoid'
import { useState } from 'react'
import { fieldFlags, type FieldDef, type TypeDef } from '@shared/bible/schema'
import { FubiError } from '@shared/errors'
import { act } from '../../app/actions'
import { call } from '../../app/bridge'
import { useWork } from '../../app/open-work'
import { useRead } from '../../app/queries'
import { useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { Dialog, type FormValues } from '../../ui/Dialog'
import { SelectField, TextField } from '../../ui/Field'
import { Menu } from '../../ui/Menu'
import { FieldDialog } from './FieldDialog'

function TypePage({ type }: { type: TypeDef }) {
  const { t } = useTranslation()
  const { workId, catalog } = useWork()
  const { data: versions = [] } = useRead('schemas.history', { workId, key: type.key })
  const [editing, setEditing] = useState<FieldDef | 'new'>()
  const save = ({ key, label, parent, fields }: TypeDef) =>
    call('schemas.save', { workId, type: { key, label, parent, fields } })
  const owns = ({ key }: FieldDef) => type.fields.some((field) => field.key === key)
  /** An inherited field that is changed becomes the type's own. */
  const put = (field: FieldDef) =>
    save({
      ...type,
      fields: owns(field)
        ? type.fields.map((each) => (each.key === field.key ? field : each))
        : [...type.fields, field],
    })
  async function add(field: FieldDef): Promise<void> {
    if (catalog.field(type.key, field.key))
      throw new FubiError('name_taken', `There is already a field "${field.label}".`, { name: field.label })
    await put(field)
  }

  return (
    <div className="view-column">
      <header className="row entity-head">
        <h2 className="capital">{type.label}</h2>
        {type.parent && <small className="tag">{t('types.inherits', { parent: catalog.label(type.parent) })}</small>}
        <small className="tag">{t('types.version', { number: versions.length })}</small>
        <span className="spacer" />
        <Button icon={Plus} onClick={() => setEditing('new')}>
          {t('types.addField')}
        </Button>
        {versions.length > 1 && (
          <Menu
            label={t('types.versions')}
            items={versions
              .slice(0, -1)
              .map((version, at) => [t('types.revert', { number: at + 1 }), () => act(() => save(version))] as const)
              .slice(-12)
              .reverse()}
          />
        )}
      </header>
      <p className="muted">{t('types.hint')}</p>
      <table className="field-table">
        <thead>
          <tr>
            <th>{t('types.field')}</th>
            <th>{t('types.kind')}</th>
            {fieldFlags.map((flag) => (
              <th key={flag}>{t(`types.flag.${flag}`)}</th>
            ))}
            <td />
          </tr>
        </thead>
        <tbody>
          {catalog.fieldsOf(type.key).map((field) => (
            <tr key={field.key}>
              <th className={owns(field) ? 'capital' : 'capital muted'}>{field.label}</th>
              <td className="muted">{t(`types.kinds.${field.kind}`)}</td>
              {fieldFlags.map((flag) => (
                <td key={flag}>
                  <input
                    type="checkbox"
                    aria-label={`${field.label}: ${t(`types.flag.${flag}`)}`}
                    checked={field[flag]}
                    onChange={() => act(() => put({ ...field, [flag]: !field[flag] }))}
                  />
                </td>
              ))}
              <td>
                <Menu
                  label={t('bible.moreActions')}
                  items={[
                    [t('app.edit'), () => setEditing(field)],
                    owns(field) && [
                      t('bible.remove'),
                      () => act(() => save({ ...type, fields: type.fields.filter(({ key }) => key !== field.key) })),
                    ],
                  ]}
                />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {editing && (
        <FieldDialog
          field={editing === 'new' ? undefined : editing}
          save={editing === 'new' ? add : put}
          onClose={() => setEditing(undefined)}
        />
      )}
    </div>
  )
}

export function Types() {
  const { t } = useTranslation()
  const { workId, catalog } = useWork()
  const [chosen, setChosen] = useState('character')
  const [creating, setCreating] = useState(false)
  const tree = (parent: string | null): TypeDef[] =>
    catalog.types.filter((type) => type.parent === parent).flatMap((type) => [type, ...tree(type.key)])
  const type = catalog.get(chosen)
  const parents = tree(null).filter(({ key }) => key !== 'work' && key !== 'chapter')
  async function run(value: FormValues): Promise<void> {
    const label = value('label').trim()
    const key = catalog.get(label) ? nanoid(8) : label
    await call('schemas.save', { workId, type: { key, label, parent: value('parent'), fields: [] } })
    setChosen(key)
  }

  return (
    <div className="split-view">
      <nav className="side-list" aria-label={t('bible.part.types')}>
        <Button icon={Plus} onClick={() => setCreating(true)}>
          {t('types.add')}
        </Button>
        <div className="side-items">
          {tree(null).map(({ key, label }) => (
            <button
              key={key}
              aria-current={key === chosen}
              style={{ paddingLeft: catalog.lineage(key).length * 14 - 6 }}
              onClick={() => setChosen(key)}
            >
              <span className="one-line capital">{label}</span>
            </button>
          ))}
        </div>
      </nav>
      <div className="view-body">{type && <TypePage key={type.key} type={type} />}</div>
      {creating && (
        <Dialog title={t('types.add')} onClose={() => setCreating(false)} submit={{ label: t('app.save'), run }}>
          <TextField name="label" label={t('bible.name')} required maxLength={200} />
          <SelectField
            name="parent"
            label={t('types.parent')}
            defaultValue={chosen}
            options={parents.map(({ key, label }) => [key, label])}
          />
        </Dialog>
      )}
    </div>
  )
}
