package browser_test

import (
	"os"
	"strings"
)

var fileCases = []func(*agent){uploads, uploadsAreFileReads, downloads}

const uploadPage = `<script>const tell = async input => note((await Promise.all([...input.files].map(async f => f.name + " " + f.type + " " + (await f.text()).length))).join())</script>
	<input id=many type=file multiple hidden onchange="tell(this)"><input id=one type=file onchange="tell(this)">
	<button id=pick onclick="const i = document.createElement('input'); i.type = 'file'; i.onchange = () => tell(i); i.click()">Pick</button>`

func uploads(a *agent) {
	a.user.Write("notes/a.json", "{}")
	big := a.user.Write("big.pdf", strings.Repeat("x", 3<<20)) // more than one native message holds
	a.visit(uploadPage)
	a.do("upload_file", args{"selector": "#many", "paths": []string{"notes/a.json", big}}).has("a.json", "big.pdf").lacks("notes", a.user.Home)
	a.saw("a.json application/json 2,big.pdf application/pdf 3145728")
	a.do("click", css("#pick")).has("file chooser", "browser_upload_file")
	a.do("upload_file", args{"selector": "#pick", "paths": "notes/a.json"})
	a.saw("a.json application/json 2")

	a.refused("click", css("#one")).has("browser_upload_file")
	a.refused("upload_file", args{"selector": "#one", "paths": []string{big, big}}).has("one file only")
	a.refused("upload_file", args{"selector": "#one", "paths": []string{"notes/none.txt"}}).has(`"none.txt" is not an existing file`)
	a.refused("upload_file", args{"selector": "#one", "paths": []string{"notes"}}).has("not an existing file")
	a.saw()
}

func uploadsAreFileReads(a *agent) {
	key := a.user.Write("~/.ssh/id_ed25519", "not a real key")
	if err := os.Symlink(key, a.user.Path("photo.png")); err != nil {
		a.t.Fatal(err)
	}
	a.visit(uploadPage)
	for _, path := range []string{key, "photo.png"} {
		a.refused("upload_file", args{"selector": "#one", "paths": []string{path}}).has("denied by policy").lacks(a.user.Home)
		a.refused("fill_form", args{"assignments": []args{{"kind": "files", "selector": "#one", "paths": []string{path}}}}).has("denied by policy")
	}
	a.saw()
}

func downloads(a *agent) {
	a.visit(`<a id=link href=/file/orders.csv>Orders</a><a id=blank target=_blank href=/file/popup.csv>Popup</a>
		<button id=made onclick="Object.assign(document.createElement('a'), {download: 'made.txt', href: window.URL.createObjectURL(new Blob(['made']))}).click()">Make</button>
		<button id=late onclick="setTimeout(() => location = '/file/late.csv', 300)">Late</button>`)
	id := a.do("click", css("#link")).has("orders.csv").find(`Download \[(\d+)\]`)
	if path := a.do("wait_for_download", args{"downloadId": id, "timeout": 25_000}).find(`saved as (.*)`); a.user.Read(path) != "id,total\n7,19.90\n" {
		a.t.Errorf("%s does not hold the download", path)
	}
	a.do("click", css("#made")).has("made.txt")
	a.do("click", css("#late"))
	a.do("wait_for_download", args{"filenamePattern": "late", "timeout": 25_000}).has("late.csv", "completed")
	a.refused("wait_for_download", args{"filenamePattern": "never", "timeout": 50}).has("no such download")
	a.do("navigate", args{"url": a.site.server.URL + "/file/direct.csv"}).has("direct.csv")
	a.do("click", css("#blank")).has("popup.csv")
	a.do("wait_for_download", args{"filenamePattern": "popup", "timeout": 25_000}).has("completed", "/popup.csv")
}
