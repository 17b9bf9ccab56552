import type { ErrorCode } from '@shared/errors'
import { fileErrors } from './file-errors'
import { modelErrors } from './model-errors'
import { writingErrors } from './writing-errors'
import { steeringErrors } from './steering-errors'
import { craftErrors } from './craft-errors'
import { planningErrors } from './planning-errors'
import { safetyErrors } from './safety-errors'
import { parsingErrors } from './parsing-errors'
import { ledgerErrors } from './ledger-errors'
import { asSent, type Phrases } from './phrases'

export const errorPhrases = {
  error: {
    invalid_input: ['没能完成：{{message}}', asSent],
    unknown_method: ['程序出错了：{{message}}', asSent],
    internal: ['程序出错了：{{message}}', 'Something went wrong: {{message}}'],
    not_found: ['要找的内容已经不在了。', asSent],
    cancelled: ['你停下了它。', 'You stopped it.'],
    unreachable: [
      '连不上伏笔。启动它的命令还在运行吗？',
      'Fubi cannot be reached. Is the command that started it still running?',
    ],
    library_in_use: ['书房已在另一个伏笔窗口或命令里打开，请先关掉那一个。', asSent],
    library_too_new: ['这间书房由更新版本的伏笔使用过，未作任何改动。请先升级伏笔。', asSent],
    library_unavailable: ['书房打不开，里面的内容没有被改动。{{message}}', asSent],
    chapter_locked: ['这一章已发布，不能修改。', asSent],
    chapter_empty: ['还没有文字。', asSent],
    busy: ['这一章还在起草或检查，请等它结束，或先停止。', asSent],
    already_decided: ['这一项已经处理过了。', asSent],
    draft_incomplete: ['这一稿还没写完。请先接着写，或选“就到这里”。', asSent],
    target_changed: ['正文在这期间改过了。两份文字都还在，没有覆盖。', asSent],
    blocked: ['有 {{count}} 处待裁决。请修改或忽略，也可以仍然验收。', asSent],
    quote_missing: ['正文里已经找不到这句话了。', asSent],
    bad_value: ['“{{field}}”不能是“{{value}}”。', asSent],
    field_locked: ['“{{field}}”已设为不可编辑。可以在“类型”里改回来。', asSent],
    would_reveal: [
      '“{{field}}”现在是保密的，在“{{type}}”里却不是。请先在那个类型里也设为保密，或删掉这些记录。',
      asSent,
    ],
    circular: ['这样会绕成一个圈。', asSent],
    name_taken: ['“{{name}}”这个名字已经有了。', asSent],
    ...fileErrors,
    ...modelErrors,
    ...writingErrors,
    ...steeringErrors,
    ...craftErrors,
    ...planningErrors,
    ...safetyErrors,
    ...parsingErrors,
    ...ledgerErrors,
    interrupted: ['还没结束，伏笔就被关闭了。', asSent],
  } satisfies Record<ErrorCode, Phrases[string]>,
} satisfies Phrases
