# Passes, which run in the order that a script names them, before the lane's own.
sut.switches := -O1|-O3|-Os|-Oz \
	--avoid-reinterprets --coalesce-locals --code-folding --code-pushing --const-hoisting --constraint-analysis \
	--dae|--dae-optimizing|--dae2 --dce --directize --duplicate-function-elimination \
	--generate-global-effects,--simplify-locals,--discard-global-effects --global-refining \
	--gufa|--gufa-cast-all|--gufa-optimizing --heap-store-optimization --heap2local \
	--inlining|--inlining-optimizing|--partial-inlining-ifs=4,--inlining|--inline-functions-with-loops,--inlining \
	--licm --local-cse --local-subtyping --memory-packing --merge-blocks --merge-locals --merge-similar-functions \
	--monomorphize|--monomorphize-always --once-reduction --optimize-casts --optimize-for-js --optimize-instructions \
	--pick-load-signs --precompute|--precompute-propagate --propagate-globals-globally --remove-unused-brs \
	--remove-unused-module-elements --remove-unused-names --reorder-globals --reorder-locals --roundtrip --rse \
	--signext-lowering --simplify-globals|--simplify-globals-optimizing \
	--simplify-locals|--simplify-locals-nonesting|--simplify-locals-nostructure|--simplify-locals-notee \
	--ssa|--ssa-nomerge --tuple-optimization --untee --vacuum

# These change types, which is sound only if no other module sees them.
sut.switches += --closed-world $(addprefix --closed-world$(comma),-O3 --abstract-type-refining --cfp --cfp-reftest \
	--gsi --gto --gufa --minimize-rec-groups --remove-unused-types --signature-pruning --signature-refining \
	--type-finalizing --type-merging --type-refining --type-refining-gufa --type-ssa --unsubtyping)
