import { useState } from 'react'
import type { Output } from '@shared/contract'
import { namedKinds } from '@shared/contract/generators'
import { act } from '../../app/actions'
import { call } from '../../app/bridge'
import { useTranslation } from '../../i18n'
import { Dialog, type FormValues } from '../../ui/Dialog'
import { SelectField, TextField } from '../../ui/Field'
import { useChapter } from '../chapter/open-chapter'

/** Offers names that are unlike all in the bible. The one that is chosen goes in at the caret. */
export function NamesDialog({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation()
  const { ref, manuscript } = useChapter()
  const { workId } = ref
  const [names, setNames] = useState<Output<'generate.names'>['names']>()
  async function run(value: FormValues): Promise<'stay'> {
    const of = value('of') as (typeof namedKinds)[number]
    setNames((await call('generate.names', { workId, of, brief: value('brief') })).names)
    return 'stay'
  }
  function close(): void {
    act(() => call('generate.stop', { workId, agent: 'skill:names' }))
    onClose()
  }
  function insert(text: string): void {
    onClose()
    manuscript.editor.chain().focus().insertContent({ type: 'text', text }).run()
  }
  return (
    <Dialog
      title={t('caret.names.open')}
      onClose={close}
      submit={{ label: t(names ? 'caret.names.more' : 'caret.names.ask'), run }}
    >
      <div className="field-row">
        <SelectField
          name="of"
          label={t('caret.names.of')}
          options={namedKinds.map((kind) => [kind, t(`caret.names.kind.${kind}`)])}
        />
        <TextField name="brief" label={t('planning.brief')} placeholder={t('app.optional')} maxLength={2000} />
      </div>
      {names?.length === 0 && <p className="muted">{t('caret.names.none')}</p>}
      <div className="card divided scrolling" hidden={!names?.length}>
        {names?.map(({ name, why }) => (
          <button key={name} type="button" className="row" onClick={() => insert(name)}>
            <strong>{name}</strong>
            <span className="muted one-line spacer">{why}</span>
          </button>
        ))}
      </div>
    </Dialog>
  )
}
