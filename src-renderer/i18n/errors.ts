import type { ErrorCode } from '@shared/errors'
import type { Phrases } from './phrases'

/** The app's own message is English, and often more exact than a phrase for its whole code could be. */
const asSent = '{{message}}'

export const errorPhrases = {
  error: {
    invalid_input: ['填写的内容有误：{{message}}', asSent],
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
    file_empty: ['这个文件是空的。', asSent],
    file_not_text: ['这不是纯文本文件。请另存为 TXT 后再导入。', asSent],
    file_too_large: ['文件超出了上限（100 MB，20,000 章）。', asSent],
    chapter_locked: ['这一章已发布，不能修改。', asSent],
    chapter_empty: ['还没有文字。', asSent],
    busy: ['这一章还在起草或检查，请等它结束，或先停止。', asSent],
    already_decided: ['这一项已经处理过了。', asSent],
    draft_incomplete: ['这一稿还没写完。请先接着写，或选“就到这里”。', asSent],
    target_changed: ['正文在这期间改过了。两份文字都还在，没有覆盖。', asSent],
    blocked: ['有 {{count}} 处待裁决。请修改或忽略，也可以仍然验收。', asSent],
    quote_missing: ['正文里已经找不到这句话了。', asSent],
    no_provider: [
      '还没有为这项工作指定模型，请到设置里添加。',
      'No model is set up for this. Add one in the settings.',
    ],
    name_taken: ['“{{name}}”这个名字已经有了。', asSent],
    keychain_unavailable: [
      '系统钥匙串用不了。可以把密钥留在内存里直到退出，或改用环境变量；伏笔不会把密钥写进文件。',
      'The system keychain cannot be used. Keep the key in memory until Fubi quits, or name an environment variable. Fubi never writes a key to a file.',
    ],
    key_missing: ['找不到 {{provider}} 的密钥，请到设置里重新填写。', asSent],
    bad_key: ['{{provider}} 不认这个密钥，请到设置里核对。', asSent],
    no_credit: ['{{provider}} 的账户余额不足。请充值，或换一家服务。', asSent],
    rate_limited: ['{{provider}} 正在限流，请稍后再试。', asSent],
    refused: ['{{provider}} 拒绝了这段内容。可以改写细纲，或换一个模型。', asSent],
    prompt_too_large: ['提示词超出了 {{provider}} 的长度上限。请在作品设置里调低上下文上限，或换更大的模型。', asSent],
    bad_request: ['{{provider}} 没有接受请求，请核对接口地址和模型名。', asSent],
    not_an_api: ['{{provider}} 的回应不像模型接口。地址通常以 /v1 结尾。', asSent],
    provider_down: ['连不上 {{provider}}，或对方出了故障。请检查地址和网络后重试。', asSent],
    timeout: ['{{provider}} 很久没有动静，请重试。', asSent],
    stream_cut: ['与 {{provider}} 的连接中途断了。', asSent],
    length: ['{{provider}} 写到了单次输出的上限。', asSent],
    bad_output: ['{{provider}} 没有给出可用的回答。请重试，或换一个模型。', asSent],
    interrupted: ['还没结束，伏笔就被关闭了。', asSent],
  } satisfies Record<ErrorCode, Phrases[string]>,
} satisfies Phrases
