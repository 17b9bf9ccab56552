import type { Meaning, UnknownWord } from '@shared/contract/bible-file'
import { clip } from '@shared/prose/text'
import { useTranslation } from '../../i18n'
import { Dialog, type FormValues } from '../../ui/Dialog'
import { SelectField } from '../../ui/Field'

interface Props {
  unknown: readonly UnknownWord[]
  onImport: (meanings: Meaning[]) => Promise<void>
  onClose: () => void
}

/** No key has a line break. */
const [asNew, leftOut] = ['', '\n']

/** Asks what a file's unknown words mean, before anything of it is stored. */
export function MeaningsDialog({ unknown, onImport, onClose }: Props) {
  const { t } = useTranslation()
  const run = (value: FormValues) =>
    onImport(
      unknown.flatMap(({ kind, word }, at) => {
        const chosen = value(String(at))
        return chosen === asNew ? [] : { kind, word, means: chosen.trim() || null }
      }),
    )
  return (
    <Dialog title={t('bible.meanings.title')} onClose={onClose} submit={{ label: t('bible.meanings.import'), run }}>
      <p className="hint">{t('bible.meanings.hint')}</p>
      {unknown.map(({ kind, word, example, options }, at) => (
        <SelectField
          key={`${kind} ${word}`}
          name={String(at)}
          label={t(`bible.meanings.is.${kind}`, { word })}
          hint={clip(example, 80)}
          options={[
            [asNew, t(`bible.meanings.add.${kind}`)],
            ...options.map(({ key, label }) => [key, label] as const),
            ...(kind === 'type' ? [] : [[leftOut, t('bible.meanings.leaveOut')] as const]),
          ]}
        />
      ))}
    </Dialog>
  )
}
