-- The channel $1, and the message of the route that would send the event $2 there.
select c.kind, c.settings,
       (select template
        from signalbox.route_targets(signalbox.match_probes(signalbox.probe_events(array[$2::uuid]), p_kinds => '{route}'))
        where channel_id = c.id order by signalbox.route_precedence(noise), route collate "C" limit 1) as template
from signalbox.channels c where name = $1 and not removed
