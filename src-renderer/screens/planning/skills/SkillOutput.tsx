import type { JsonSchema } from '@shared/contract/skill-file'
import { Pairs } from '../../../ui/Pairs'

const isRecord = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null
const isBlank = (value: unknown) => value === null || (Array.isArray(value) && value.length === 0)

/** Any answer as plain text, to copy. */
export function plainOutput(value: unknown): string {
  if (Array.isArray(value)) return value.map(plainOutput).join(value.some(isRecord) ? '\n\n' : '\n')
  return isRecord(value)
    ? Object.values(value)
        .filter((each) => !isBlank(each))
        .map(plainOutput)
        .join('\n')
    : String(value)
}

/** Any answer, labelled by the titles in its schema. */
export function SkillOutput({ value, schema }: { value: unknown; schema?: JsonSchema }) {
  if (Array.isArray(value))
    return (
      <ol>
        {value.map((each: unknown, at) => (
          <li key={at}>
            <SkillOutput value={each} schema={schema?.items} />
          </li>
        ))}
      </ol>
    )
  if (!isRecord(value)) return <p className="verbatim">{String(value)}</p>
  const entries = Object.entries(value).filter(([, each]) => !isBlank(each))
  const [only] = entries
  if (only && entries.length === 1) return <SkillOutput value={only[1]} schema={schema?.properties?.[only[0]]} />
  return (
    <Pairs
      pairs={entries.map(([key, each]) => [
        schema?.properties?.[key]?.title ?? key,
        <SkillOutput value={each} schema={schema?.properties?.[key]} />,
      ])}
    />
  )
}
