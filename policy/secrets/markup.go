package secrets

import "strings"

var (
	markupField = pattern(`<(?:input|meta)\s[^<>]*>`)
	fieldName   = pattern(`\sname=\\?["']?([\w.:\[\]-]+)`)
	fieldValue  = pattern(`\s(?:value|content)=\\?["']([^"'\\]*)`)
	xmlElement  = pattern(`<([\w:.-]+)>([^<>\s]+)</`)
)

// markupValues finds the secrets in HTML's fields and meta tags, and in XML's elements.
func markupValues(text string) (spans []span) {
	add := func(name string, start, end int) {
		if value := text[start:end]; SecretName(name) && !harmless(value) || secretByShape(name, value) {
			spans = append(spans, span{start, end})
		}
	}
	if strings.Contains(text, "name=") {
		for _, at := range markupField().FindAllStringIndex(text, -1) {
			tag := text[at[0]:at[1]]
			if name, value := fieldName().FindStringSubmatch(tag), fieldValue().FindStringSubmatchIndex(tag); name != nil && value != nil {
				add(name[1], at[0]+value[2], at[0]+value[3])
			}
		}
	}
	if strings.Contains(text, "</") {
		for _, at := range xmlElement().FindAllStringSubmatchIndex(text, -1) {
			add(text[at[2]:at[3]], at[4], at[5])
		}
	}
	return spans
}
