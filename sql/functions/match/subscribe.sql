-- Adds a route or a task trigger with its constraints. Needs the matcher lock.
create or replace function signalbox.subscribe(
    p_kind text, p_event_name text, p_filter jsonb, p_task_id integer,
    p_route text default null, p_channel_ids integer[] default null, p_template text default null, p_noise jsonb default null)
returns void
language sql volatile as $$
    with added as (
        insert into signalbox.event_subscriptions
            (created_at, kind, event_name, filter, shape_id, probes, predicate, task_id, route, channel_ids, template, noise)
        select signalbox.now(), p_kind, p_event_name, p_filter, c.shape_id, c.probes, c.predicate,
               p_task_id, p_route, p_channel_ids, p_template, p_noise
        from signalbox.compile_filter(p_event_name, p_filter) c
        returning id, probes
    )
    insert into signalbox.event_subscription_constraints select unnest(probes), id from added
$$;
