import { tiers } from '@shared/contract/providers'
import { badSkill, parseSkill, readScopes, writeScopes, type SkillFile } from '@shared/contract/skill-file'
import { messageOf, toFailure, type Failure } from '@shared/errors'
import { useAction } from '../../../app/actions'
import { call } from '../../../app/bridge'
import { keptStore } from '../../../app/kept'
import { useTranslation } from '../../../i18n'
import { Button } from '../../../ui/Button'
import { FailureNote } from '../../../ui/FailureNote'
import { SelectField, TextArea, TextField } from '../../../ui/Field'
import { Tick } from '../../../ui/Tick'
import { SkillForm } from './SkillForm'

type TextPart = 'name' | 'title' | 'description' | 'genre' | 'tier' | 'prompt' | 'examples' | 'input' | 'output'
type Draft = Record<TextPart, string> & Record<'reads' | 'writes', string[]> & { isNew: boolean }

/** The skill that is being written. It is kept until it is saved or given up, wherever the author goes meanwhile. */
export const useSkillDraft = keptStore<{ draft?: Draft }>('skill', {})

export function editSkill(skill: Partial<SkillFile>, isNew: boolean): void {
  const { name = '', title = '', description = '', tier = 'light', prompt = '', reads = [], writes = [] } = skill
  const [input = '', output = ''] = [skill.input, skill.output].map(
    (schema) => schema && JSON.stringify(schema, null, 2),
  )
  const [genre = '', examples = ''] = [skill.genre, skill.examples?.join('\n---\n')]
  useSkillDraft.setState({
    draft: { name, title, description, genre, examples, tier, prompt, reads, writes, input, output, isNew },
  })
}

function skillOf({ isNew, title, description, genre, examples, input, output, ...draft }: Draft): {
  skill?: SkillFile
  failure?: Failure
} {
  function schemaIn(key: string, text: string): unknown {
    try {
      return text.trim() ? JSON.parse(text) : undefined
    } catch (error) {
      throw badSkill(`${key}: ${messageOf(error)}`, { why: 'not_json' })
    }
  }
  try {
    const told = {
      title: title || undefined,
      description: description || undefined,
      genre: genre || undefined,
      examples: examples.trim() ? examples.split(/^\s*-{3,}\s*$/m).filter((each) => each.trim()) : undefined,
    }
    return {
      skill: parseSkill({ ...draft, ...told, input: schemaIn('input', input), output: schemaIn('output', output) }),
    }
  } catch (error) {
    return { failure: toFailure(error) }
  }
}

export function SkillEditor({
  draft,
  taken,
  onSaved,
}: {
  draft: Draft
  taken: string[]
  onSaved: (name: string) => void
}) {
  const { t } = useTranslation()
  const [busy, run] = useAction()
  const { skill, failure } = skillOf(draft)
  const clashes = draft.isNew && taken.includes(draft.name.trim())
  const change = (values: Partial<Draft>) => useSkillDraft.setState({ draft: { ...draft, ...values } })
  const close = () => useSkillDraft.setState({ draft: undefined })
  const bound = (key: TextPart) => ({
    label: t(`skills.field.${key}`),
    value: draft[key],
    onChange: ({ target }: { target: { value: string } }) => change({ [key]: target.value }),
  })
  const scopes = (key: 'reads' | 'writes', all: readonly (typeof readScopes)[number][]) => (
    <fieldset className="row wrap">
      <legend>{t(`skills.${key}`)}</legend>
      {all.map((scope) => (
        <Tick
          key={scope}
          label={t(`skills.scope.${scope}`)}
          checked={draft[key].includes(scope)}
          onChange={(on) => change({ [key]: all.filter((each) => (each === scope ? on : draft[key].includes(each))) })}
        />
      ))}
    </fieldset>
  )
  async function save(): Promise<void> {
    onSaved((await call('skills.save', { file: skill })).name)
    close()
  }

  return (
    <div className="stack skill">
      <h2>{t(draft.isNew ? 'skills.write' : 'skills.edit')}</h2>
      <div className="field-row">
        <TextField {...bound('name')} maxLength={80} readOnly={!draft.isNew} />
        <TextField {...bound('title')} maxLength={200} placeholder={t('app.optional')} />
        <SelectField {...bound('tier')} options={tiers.map((tier) => [tier, t(`settings.tier.${tier}`)])} />
      </div>
      <div className="field-row">
        <TextField {...bound('description')} placeholder={t('app.optional')} />
        <TextField {...bound('genre')} maxLength={200} placeholder={t('app.optional')} />
      </div>
      <TextArea {...bound('prompt')} rows={7} hint={t('skills.promptHint', { example: '{{brief}}' })} />
      <TextArea {...bound('examples')} rows={2} hint={t('skills.examplesHint')} placeholder={t('app.optional')} />
      {scopes('reads', readScopes)}
      {scopes('writes', writeScopes)}
      <details className="fold" open={Boolean(draft.input || draft.output) || undefined}>
        <summary>{t('skills.schemas')}</summary>
        <div className="field-row schemas">
          <TextArea {...bound('input')} rows={8} spellCheck={false} />
          <TextArea {...bound('output')} rows={8} spellCheck={false} />
        </div>
      </details>
      {clashes && <p className="alert">{t('skills.nameTaken')}</p>}
      {draft.name && draft.prompt && <FailureNote failure={failure} />}
      <div className="row">
        <Button kind="primary" disabled={busy || !skill || clashes} onClick={() => run(save)}>
          {t('app.save')}
        </Button>
        <Button onClick={close}>{t('app.cancel')}</Button>
      </div>
      {skill && (
        <>
          <h2>{t('skills.trial')}</h2>
          <SkillForm key={draft.input} skill={skill} trial />
        </>
      )}
    </div>
  )
}
