// The shapes that the recorder's files share. module-watch writes the description.

/**
 * @typedef {object} Signature
 * @property {string[]} params Each is i32, i64, f32, f64 or externref.
 * @property {string[]} results
 */

/**
 * An import or an export. Each kind has only the properties that it needs.
 * @typedef {object} Entity
 * @property {"function" | "table" | "memory" | "global" | "tag"} kind
 * @property {number} index Among those of its kind.
 * @property {string} name
 * @property {string} [from] The module that it is imported from.
 * @property {number} signature
 * @property {string} type
 * @property {boolean} isMutable
 * @property {number} [maximum]
 */

/**
 * @typedef {object} Description
 * @property {Signature[]} signatures With null for one whose values cannot be recorded.
 * @property {number[]} functions The signature of each.
 * @property {Entity[]} imports
 * @property {Entity[]} exports
 * @property {number | null} start
 * @property {boolean} hasCode
 * @property {boolean} hasHandlers Whether it may catch an exception.
 */

module.exports = {};
