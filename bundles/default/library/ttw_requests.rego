package ttw.lib

# METADATA
# description: The send is a GraphQL query, or something that the page was already sending by itself.
# scope: document
only_asks_for_data if input.background

only_asks_for_data if {
	input.method == "POST"
	input.graphql == ["query"]
}

only_asks_for_data if {
	input.method == "WEBSOCKET"
	input.graphql in {["query"], ["subscription"]}
}

# METADATA
# description: |
#   The send is the one that a line names: a method, an address, and the words of its operation or `*` for any.
#   In the address's path, `*` stands for one part and `**` for any number.
is_request(line) if {
	words := split(line, " ")
	words[0] == input.method
	address := regex.find_all_string_submatch_n(`^([^/]+//[^/]+)(.*)`, words[1], 1)[0]
	on_site(input.destination, [address[1]])
	path := regex.replace(input.destination, `^\w+://[^/]*`, "")
	glob.match(replace(glob.quote_meta(address[2]), `\*`, "*"), ["/"], path)
	{word | some word in array.slice(words, 2, count(words))} in {{"*"}, {word | some word in input.operation}}
}
