-- A version of a channel's settings. If p_body_version_id is another of the same kind, what makes the body is that one's.
create or replace function signalbox.settings_of_send(p_version_id integer, p_body_version_id integer) returns jsonb
language sql stable as $$
    select case when b.id is null then v.settings
                else v.settings - keys || (select coalesce(jsonb_object_agg(key, value), '{}') from jsonb_each(b.settings)
                                           where key = any (keys)) end
    from signalbox.channel_versions v
    cross join cast('{body,encoding,subject}' as text[]) keys
    left join signalbox.channel_versions b on b.id = p_body_version_id and b.kind = v.kind
    where v.id = p_version_id
$$;
