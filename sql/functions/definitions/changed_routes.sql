-- The names of the routes whose subscriptions are not what these compiled routes call for, also those that are to go.
create or replace function signalbox.changed_routes(p_routes jsonb) returns text[]
language sql stable as $$
    with wanted as (
        select route, event_name, item ->> 'filter', item ->> 'message', (item -> 'noise')::text,
               -- A channel that is new or renamed has no id yet.
               array(select distinct (select id from signalbox.channels where name = target) from jsonb_array_elements_text(item -> 'to') t(target) order by 1)
        from jsonb_each(p_routes) r(route, item), jsonb_array_elements_text('[]'::jsonb || (item -> 'event')) e(event_name)
    ), stored as (
        select route, event_name, filter::text, template, noise::text, array(select unnest(channel_ids) order by 1)
        from signalbox.event_subscriptions where kind <> 'wait' and kind = 'route'
    )
    select array(select distinct route from ((table wanted except table stored) union all (table stored except table wanted)) changed)
$$;
