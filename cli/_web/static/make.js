// The Make screen.

export function open() {}

export function close() {}
