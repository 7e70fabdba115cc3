-- Brings what earlier releases stored into the one form that is read today.

-- Every workflow has its outline, also where that is the same as its steps.
update signalbox.workflow_versions set workflow = workflow || jsonb_build_object('outline', workflow -> 'steps')
where not workflow ? 'outline';

-- Braces in a channel's settings are placeholders. Settings without the mark `templated` sent them as they stood, and
-- go on doing so.
create function pg_temp.with_literal_braces(p_settings jsonb) returns jsonb language sql as $$
    select p_settings - 'templated' || coalesce(jsonb_object_agg(key, replace(value::text, '{{', '{{\"{{\"}}')::jsonb), '{}')
    from jsonb_each(p_settings) where key in ('url', 'headers', 'to', 'cc', 'bcc', 'reply_to') and not p_settings ? 'templated'
$$;
alter table signalbox.channels disable trigger user;
update signalbox.channels set settings = pg_temp.with_literal_braces(settings);
alter table signalbox.channels enable trigger user;
update signalbox.channel_versions set settings = pg_temp.with_literal_braces(settings);
drop function pg_temp.with_literal_braces;

-- A revision's compiled form is what a rollback applies.
update signalbox.definition_revisions r
set compiled = compiled || (
    select jsonb_object_agg(section, entries)
    from (select 'channels', jsonb_object_agg(key, value #- '{settings,templated}') from jsonb_each(r.compiled -> 'channels')
          union all
          select 'workflows', jsonb_object_agg(key, jsonb_set(value, '{workflow,outline}',
                                                              coalesce(value #> '{workflow,outline}', value #> '{workflow,steps}')))
          from jsonb_each(r.compiled -> 'workflows')) sections(section, entries)
    where entries is not null)
where compiled -> 'channels' <> '{}' or compiled -> 'workflows' <> '{}';

-- A % in a schema's reference begins an escape. Where it did not, it gets its own.
do $$
declare
    v_found record;
begin
    for v_found in
        select distinct name, reference::text from signalbox.event_definitions, jsonb_path_query(schema, 'lax $.**."$ref"') reference
        where jsonb_typeof(reference) = 'string' and reference #>> '{}' ~ '%(?![[:xdigit:]]{2})'
    loop
        update signalbox.event_definitions
        set schema = replace(schema::text, '"$ref": ' || v_found.reference, '"$ref": ' || replace(v_found.reference, '%', '%25'))::jsonb
        where name = v_found.name;
    end loop;
end
$$;
