-- The paths in an event that decide where a channel sends it: those in its URL, headers and recipients. A URL or a
-- recipient may also be made of the message.
create or replace function signalbox.destination_paths(p_settings jsonb, p_template text) returns text[]
language sql immutable as $$
    with used as (
        select setting, btrim(tag[1], E' \t') as path
        from unnest('{url,headers,to,cc,bcc}'::text[]) setting,
             jsonb_path_query(p_settings -> setting, 'strict $.** ? (@.type() == "string")') source,
             regexp_matches(source #>> '{}', '\{\{[{\s]*[#^&]?([^{}]+)\}\}', 'g') tag
    ), paths as (
        select path from used
        union
        select btrim(tag[1], E' \t') from regexp_matches(p_template, '\{\{[{\s]*[#^&]?([^{}]+)\}\}', 'g') tag
        where exists (select from used where path = 'message' and setting <> 'headers')
    )
    -- In a digest, `data` and `events` are the lists of what each event has by itself.
    select array(select distinct regexp_replace(regexp_replace(path, '^data(\.\d+)?', 'event.payload'), '^events(\.\d+)?', 'event')
                 from paths where path ~ '^(events?|data)(\.|$)' order by 1)
$$;
