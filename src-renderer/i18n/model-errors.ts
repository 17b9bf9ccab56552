import { asSent, type Phrases } from './phrases'

export const modelErrors = {
  no_provider: ['还没有为这项工作指定模型，请到设置里添加。', 'No model is set up for this. Add one in the settings.'],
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
} satisfies Phrases
