-- Operator: makes the definitions those of an earlier revision, as a new one.
create or replace function signalbox.rollback_definitions(p_revision integer, p_note text default null, p_by text default null)
returns void
language plpgsql volatile security definer set search_path = pg_catalog, pg_temp as $$
declare
    v_wanted signalbox.definition_revisions;
    v_latest signalbox.definition_revisions;
    v_rename jsonb;
    v_path   text[];
begin
    select * into v_wanted from signalbox.definition_revisions where revision = p_revision;
    if not found then
        raise 'there is no revision %', p_revision using errcode = 'SB404';
    end if;
    select * into v_latest from signalbox.definition_revisions order by revision desc limit 1;
    if v_wanted.compiled is null or v_wanted.document::jsonb -> 'table_triggers' is distinct from v_latest.document::jsonb -> 'table_triggers' then
        raise 'revision % %, so SQL cannot bring it back: use signalboxctl rollback or the console', p_revision,
            case when v_wanted.compiled is null then 'was applied by release 0.1' else 'has other table triggers' end
            using errcode = 'SB409';
    end if;
    for v_rename in select * from jsonb_array_elements(signalbox.undone_renames(v_wanted.compiled)) loop
        v_path := array[v_rename ->> 'section', v_rename ->> 'name', 'renamed_from'];
        v_wanted.compiled := jsonb_set(v_wanted.compiled, v_path, v_rename -> 'now');
        v_wanted.document := jsonb_set(v_wanted.document::jsonb, v_path, v_rename -> 'now');
    end loop;
    perform signalbox.apply_definitions(v_wanted.document, v_wanted.compiled, v_latest.revision, '[]',
                                        'rollback to revision ' || p_revision, p_by, p_note);
end
$$;
