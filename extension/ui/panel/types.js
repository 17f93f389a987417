/** The shapes of docs/rpc.md that the panel draws. */

/**
 * @typedef {object} State
 * @property {string} sessionId
 * @property {string} title
 * @property {"idle" | "processing" | "waiting_permission"} status
 * @property {string} workspace
 * @property {string} agent
 * @property {string} mode
 * @property {boolean} browser
 * @property {{id: number, profileId?: string}} [tab]
 * @property {string} [retry]
 * @property {number} messageCount
 * @property {string} [queued]
 * @property {Todo[]} [todos]
 * @property {string} updatedAt
 */

/** @typedef {{text: string, status: "pending" | "in_progress" | "completed"}} Todo */

/**
 * @typedef {object} PageContext
 * @property {number} [tabId]
 * @property {string} [title]
 * @property {string} [url]
 * @property {string} [selection]
 */

/**
 * @typedef {object} Entry
 * @property {number} id
 * @property {"user" | "assistant" | "tool" | "notice" | "error"} kind
 * @property {string} [text]
 * @property {string} [html]
 * @property {boolean} [streaming]
 * @property {string} [fix]
 * @property {PageContext} [context]
 * @property {ToolCall} [tool]
 */

/**
 * @typedef {object} ToolCall
 * @property {string} name
 * @property {string} summary
 * @property {"running" | "done" | "failed" | "denied" | "cancelled"} status
 * @property {string} [verdict]
 * @property {string} [rule]
 * @property {string} [reason]
 * @property {string} [hint]
 * @property {string} [approval]
 * @property {string} [output]
 * @property {string} [diff]
 * @property {string} [image]
 * @property {{ files: string[], count: number, undone?: string, partly?: string }} [changes]
 * @property {"offered" | "granted" | "used" | "expired"} [allowOnce]
 */

/**
 * @typedef {object} ApprovalRequest
 * @property {string} requestId
 * @property {string} [sessionId]
 * @property {string} tool
 * @property {string} description
 * @property {Record<string, string | undefined>} context
 * @property {{name: string, value: string, folded?: boolean, request?: boolean}[]} [values] What a submit or a request sends.
 * @property {string} [diff]
 * @property {"one" | "many"} [select] It is a question, and its options are the answers.
 * @property {{id: string, label: string, description?: string}[]} options
 */

/**
 * @typedef {object} Agent
 * @property {string} name
 * @property {string} title
 * @property {boolean} found
 * @property {string} [fix]
 * @property {string} [warning]
 */

/**
 * The parts of the panel reach the runner through this.
 * @typedef {object} Runner
 * @property {(method: string, params?: object) => Promise<any>} call Rejects with the runner's message.
 * @property {(method: string, params?: object) => Promise<any>} tryCall Shows that message, and gives undefined.
 */

export {};
