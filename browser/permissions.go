package browser

import (
	"context"
	"errors"
	"fmt"

	"github.com/flowctl/flowctl/internal/engine/cdp"
	"github.com/flowctl/flowctl/internal/jsonvalue"
)

// permissionsOf lists what an emulate command grants.
func permissionsOf(args map[string]any) []string {
	names := jsonvalue.List[string](args["permissions"])
	if args["geolocation"] != nil {
		names = append(names, "geolocation")
	}
	return names
}

// grant gives every origin of the session these permissions, named as in the Permissions API.
func (s *session) grant(ctx context.Context, names []string) error {
	for _, name := range names {
		s.spoiled.Store(true)
		permission := object{"name": name}
		switch name {
		case "midi-sysex":
			permission = object{"name": "midi", "sysex": true}
		case "push":
			permission["userVisibleOnly"] = true
		}
		err := s.context.instance.call(ctx, "Browser.setPermission", object{
			"permission": permission, "setting": "granted", "browserContextId": s.context.id,
		}, nil)
		if _, refused := errors.AsType[*cdp.Error](err); refused {
			return &cdp.Error{Message: fmt.Sprintf("the browser has no permission named %q", name)}
		}
		if err != nil {
			return err
		}
	}
	return nil
}
