// What `record` tells the recorder. The file that Node is made to load first fills these in.
"use strict";

module.exports = {
	/** The folder of spool.cjs. */
	spool: "",
	/** The folder of the filters. */
	bin: "",
	/** For every module, or else empty. */
	name: "",
	/** What NODE_OPTIONS must hold. */
	option: "",
};
