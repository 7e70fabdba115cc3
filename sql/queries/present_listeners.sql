-- Today's routes, once for each of their channels, and the triggers of workflows.
select s.event_name as pattern, s.predicate::text, s.route, s.template, s.noise is not null as is_shaped,
       coalesce(c.name, t.name) as target
from signalbox.event_subscriptions s
left join signalbox.channels c on c.id = any (s.channel_ids)
left join signalbox.tasks t on t.id = s.task_id
where s.kind <> 'wait' and (s.kind = 'route' or t.origin = 'file')
