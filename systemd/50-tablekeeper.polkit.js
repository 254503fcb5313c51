// The table may switch the Pi off, even while somebody is logged in. It may look for networks,
// store one, join it, and run a hotspot that has a password. It may do nothing else.
polkit.addRule(function (action, subject) {
    var allowed = [
        "org.freedesktop.login1.power-off",
        "org.freedesktop.login1.power-off-multiple-sessions",
        "org.freedesktop.NetworkManager.network-control",
        "org.freedesktop.NetworkManager.settings.modify.system",
        "org.freedesktop.NetworkManager.wifi.scan",
        "org.freedesktop.NetworkManager.wifi.share.protected",
    ];
    if (subject.user === "tablekeeper" && allowed.indexOf(action.id) >= 0) {
        return polkit.Result.YES;
    }
});
