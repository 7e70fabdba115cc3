-- What debounces and alerts have made of an event, with the other event that each is about.
select kind, name, at, other from (
    select 'debouncing', t.name::text, d.due_at, null::uuid from signalbox.debounces d join signalbox.tasks t on t.id = d.task_id where d.event_id = :id::uuid
    union all
    select 'debounced', t.name, (select emitted_at from signalbox.event_log where id = d.gave_way_to), d.gave_way_to
    from signalbox.debounced_events d join signalbox.tasks t on t.id = d.task_id where d.event_id = :id
    union all
    select case when a.resolved_by is null then 'open_alert' else 'resolved_alert' end, t.route,
           (select emitted_at from signalbox.event_log where id = a.resolved_by), a.resolved_by
    from signalbox.alerts a join signalbox.alert_terms t on t.id = a.terms_id where a.event_id = :id
    union all
    (select 'resolution', t.route, null, a.event_id from signalbox.alerts a join signalbox.alert_terms t on t.id = a.terms_id
     where a.resolved_by = :id order by a.seq limit 20)
    union all
    select 'idle_resolution', t.route, null, null from signalbox.event_log e join signalbox.alert_terms t on t.is_current and t.event_name = e.name
    where e.id = :id and signalbox.is_dispatched(e.seq) and signalbox.passes(e.payload, t.predicate)
      and not exists (select from signalbox.alerts where resolved_by = :id and terms_id = t.id)
) turns(kind, name, at, other)
