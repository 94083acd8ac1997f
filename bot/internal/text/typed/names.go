package typed

// Names reports whether some text has a name in it, as whole words. Case, accents
// and punctuation don't count.
func Names(text, name string) bool {
	key := Fold(name)
	return key != "" && (Fold(text) == key || hasWords(text, key))
}
