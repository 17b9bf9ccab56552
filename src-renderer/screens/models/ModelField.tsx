import { useState } from 'react'
import { toFailure, type Failure } from '@shared/errors'
import { useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { valuesOf, type FormValues } from '../../ui/Dialog'
import { FailureNote } from '../../ui/FailureNote'
import { Select, TextField } from '../../ui/Field'

interface Props {
  initial?: string
  /** The models that a saved provider lists. */
  offered?: string[]
  /** Asks the server that the form describes for its models. */
  discover?: (value: FormValues) => Promise<string[]>
}

/** The form's `model`: typed, or chosen from the provider's list. */
export function ModelField({ initial = '', offered, discover }: Props) {
  const { t } = useTranslation()
  const [model, setModel] = useState(initial)
  const [listing, setListing] = useState<{ busy?: boolean; models?: string[]; failure?: Failure }>({})
  const { busy, models = offered, failure } = listing
  const choices = (models ?? []).map((each) => [each, each] as const)

  function list(form: HTMLFormElement | null): void {
    setListing({ busy: true })
    discover?.(valuesOf(form)).then(
      (models) => setListing({ models }),
      (error: unknown) => setListing({ failure: toFailure(error) }),
    )
  }
  return (
    <>
      <TextField
        name="model"
        label={t('settings.model')}
        hint={models ? t('settings.offers', { count: models.length }) : t('settings.modelHint')}
        required
        suggestions={models}
        value={model}
        onChange={({ target }) => setModel(target.value)}
        beside={
          <>
            {choices.length > 0 && (
              <Select
                label={t('settings.choose')}
                value=""
                options={[['', t('settings.choose')], ...choices]}
                onChange={setModel}
              />
            )}
            {!initial && (
              <Button busy={busy} disabled={!discover} onClick={({ currentTarget }) => list(currentTarget.form)}>
                {t('settings.list')}
              </Button>
            )}
          </>
        }
      />
      <FailureNote role="alert" failure={failure} />
    </>
  )
}
