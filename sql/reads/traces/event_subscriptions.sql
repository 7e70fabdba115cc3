-- Today's routes and task triggers for an event's name, each with the filter fields that the event fails.
select s.kind, coalesce(s.route, t.name) as name, s.filter::text,
       (select coalesce(jsonb_agg(jsonb_build_object('field', field, 'wanted', wanted)
                         || case when actual is null then '{}' else jsonb_build_object('actual', actual) end), '[]')
        from signalbox.explain_filter(s.event_name, s.filter, e.payload) where not matches) as differences,
       case s.kind when 'route' then exists (select from signalbox.effect_ledger where event_id = e.id and channel_id = any(s.channel_ids))
                   else exists (select from signalbox.execution_log where event_id = e.id and task_id = s.task_id)
                        or signalbox.is_debounced(e.id, s.task_id) end as acted
from signalbox.event_log e
join signalbox.event_subscriptions s on s.kind <> 'wait' and signalbox.name_fits(s.event_name, e.name)
left join signalbox.tasks t on t.id = s.task_id
where e.id = :id::uuid
order by 1, 2
limit 100
