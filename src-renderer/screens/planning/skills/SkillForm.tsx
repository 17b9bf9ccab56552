import { useRef, useState } from 'react'
import { agentNameOf, type JsonSchema, type SkillFile } from '@shared/contract/skill-file'
import { act } from '../../../app/actions'
import { call } from '../../../app/bridge'
import { useTyped } from '../../../app/kept'
import { useWork } from '../../../app/open-work'
import { useRead } from '../../../app/queries'
import { useTranslation } from '../../../i18n'
import { Button } from '../../../ui/Button'
import { Card } from '../../../ui/Card'
import { SelectField, TextArea, TextField } from '../../../ui/Field'
import { Tick } from '../../../ui/Tick'
import { toast } from '../../../ui/Toasts'
import { ChapterField } from '../../memory/ChapterField'
import { AskButton } from '../asking'
import { plainOutput, SkillOutput } from './SkillOutput'

interface InputProps {
  /** Tells this form from all others, so that what is typed in it outlasts a reload. */
  formKey: string
  name: string
  field: JsonSchema
  required: boolean
}

function InputField({ formKey, name, field, required }: InputProps) {
  const { t } = useTranslation()
  const [typed, keep] = useTyped(`skill ${formKey} ${name}`)
  const { type, title: label = name, description: hint, enum: choices, default: initial = '' } = field
  const common = { name, label, hint, required, defaultValue: [initial].flat().join('\n') }
  if (choices) {
    const options = [...(required || initial !== '' ? [] : ['']), ...choices.map(String)]
    return <SelectField {...common} options={options.map((option) => [option, option])} />
  }
  if (type === 'boolean') return <Tick name={name} label={label} defaultChecked={initial === true} />
  if (type === 'number' || type === 'integer')
    return (
      <TextField
        {...common}
        type="number"
        min={field.minimum}
        max={field.maximum}
        step={type === 'number' ? 'any' : 1}
      />
    )
  const placeholder = type === 'array' ? t('skills.onePerLine') : undefined
  return (
    <TextArea
      {...common}
      defaultValue={typed || common.defaultValue}
      onChange={({ target }) => keep(target.value)}
      rows={2}
      minLength={field.minLength}
      maxLength={field.maxLength}
      placeholder={placeholder}
    />
  )
}

function valueOf({ type }: JsonSchema, entry: FormDataEntryValue | null): unknown {
  const text = typeof entry === 'string' ? entry.trim() : ''
  if (type === 'boolean') return text === 'on' || text === 'true'
  if (!text) return undefined
  return type === 'array' ? text.split(/\s*\n\s*/) : type === 'string' ? text : Number(text)
}

/** A skill's form, drawn from its input schema, and its answer. A `trial` runs the file and proposes nothing. */
export function SkillForm({ skill, trial }: { skill: SkillFile; trial?: boolean }) {
  const { t } = useTranslation()
  const { workId, writtenTo, idAt } = useWork()
  const agent = agentNameOf(skill)
  const output = useRead('skills.answer', { workId, agent, trial }).data?.output
  const form = useRef<HTMLFormElement>(null)
  const [after, setAfter] = useState(writtenTo)
  const fields = Object.entries<JsonSchema>(
    skill.input?.properties ?? { brief: { type: 'string', title: t('planning.brief') } },
  )

  const asked = { skill: trial ? { file: skill } : agent, trial, afterId: idAt(after) ?? undefined }

  function run() {
    const data = new FormData(form.current ?? undefined)
    const values = fields.map(([name, field]) => [name, valueOf(field, data.get(name))] as const)
    const input = Object.fromEntries(values.filter(([, value]) => value !== undefined))
    return call('skills.run', { workId, ...asked, input })
  }
  async function copy(): Promise<void> {
    await navigator.clipboard.writeText(plainOutput(output))
    toast(t('skills.copied'))
  }

  return (
    <>
      <form ref={form} className="skill-form" onSubmit={(event) => event.preventDefault()}>
        {fields.map(([name, field]) => (
          <InputField
            key={name}
            formKey={`${workId} ${agent}`}
            name={name}
            field={field}
            required={skill.input?.required?.includes(name) ?? false}
          />
        ))}
        {after > 0 && skill.reads.length > 0 && (
          <ChapterField label={t('skills.after')} position={after} onChange={setAfter} />
        )}
        <div className="row">
          <AskButton
            kind={trial ? 'plain' : 'primary'}
            agent={agent}
            label={t(trial ? 'skills.try' : 'skills.run')}
            request={{ kind: 'skill', of: asked }}
            priced={!trial}
            run={run}
          />
        </div>
      </form>
      {output !== undefined && (
        <Card
          className="skill-output"
          title={t('skills.answer')}
          status={
            <Button kind="quiet" onClick={() => act(copy)}>
              {t('desk.copy')}
            </Button>
          }
        >
          <SkillOutput value={output} schema={skill.output} />
        </Card>
      )}
    </>
  )
}
