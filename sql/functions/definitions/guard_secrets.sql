-- Workers read secrets with their own rights, so only the schema's owner says which are read and where they go.
-- The document is held to that as well as what is compiled from it: the owner may export it and apply it.
create or replace function signalbox.guard_secrets(p_document jsonb, p_compiled jsonb) returns void
language plpgsql stable as $$
declare
    v_before jsonb;
begin
    -- Inside an operator's action current_user is the owner, whoever called it.
    if pg_has_role(coalesce(nullif(current_setting('role'), 'none'), session_user), current_user, 'usage') then
        return;
    end if;

    perform signalbox.require_same_secrets(
        'the channel ' || given.key, old.settings || jsonb_build_object('kind', old.kind),
        given.value -> 'settings' || jsonb_build_object('kind', given.value -> 'kind'),
        exists (select from signalbox.open_effects f join signalbox.channel_versions v on v.id = f.body_version_id, signalbox.secret_uses(v.settings) used
                where f.channel_id = old.id and f.status = 'pending' and f.unclear_since is not null and used.setting ~ '^(body|subject)'))
    from jsonb_each(p_compiled -> 'channels') given
    left join lateral (select * from signalbox.channels where name in (given.key, given.value ->> 'renamed_from') and not removed
                       order by name <> given.key limit 1) old on true
    where (old.kind, old.settings) is distinct from (given.value ->> 'kind', given.value -> 'settings');
    perform signalbox.require_same_secrets('the source ' || key, (select settings from signalbox.sources where name = key), value -> 'settings')
    from jsonb_each(p_compiled -> 'sources');

    v_before := (select document::jsonb from signalbox.definition_revisions order by revision desc limit 1);
    perform signalbox.require_same_secrets(format('the %s %s', rtrim(section, 's'), key), old, value)
    from unnest('{channels,sources}'::text[]) section,
         jsonb_each(case jsonb_typeof(p_document -> section) when 'object' then p_document -> section end),
         coalesce(v_before -> section -> key, v_before -> section -> (value ->> 'renamed_from')) old
    where old is distinct from value;
end
$$;
