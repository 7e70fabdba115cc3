-- Gives the three roles their rights, creating the roles if the caller may. Runs with every migration.
--   signalbox_emitter   emits
--   signalbox_reader    reads every table and view, and calls the functions that change nothing
--   signalbox_operator  both, and every operator action in public_api
-- All other functions are the workers', who connect as the schema's owner.
create or replace function signalbox.grant_roles() returns void
language plpgsql volatile as $$
declare
    v_role     text;
    v_function regprocedure;
begin
    revoke all on all functions in schema signalbox from public;
    foreach v_role in array array['signalbox_emitter', 'signalbox_reader', 'signalbox_operator'] loop
        if to_regrole(v_role) is null then
            begin
                execute format('create role %I nologin', v_role);
            exception
                when insufficient_privilege then continue;
                when duplicate_object or unique_violation then null;
            end;
        end if;
        -- A function that is replaced keeps its rights, also if it is no longer of the kind that earned them.
        execute format('revoke all on all functions in schema signalbox from %I', v_role);
        execute format('grant usage on schema signalbox to %I', v_role);
        if v_role <> 'signalbox_emitter' then
            execute format('grant select on all tables in schema signalbox to %I', v_role);
        end if;
        for v_function in
            select oid from pg_proc
            where pronamespace = 'signalbox'::regnamespace and prorettype <> 'trigger'::regtype
              and (v_role <> 'signalbox_emitter' and (provolatile <> 'v' or proname = 'now')
                   or proname in (select name from signalbox.public_api
                                  where kind = 'function'
                                    and ('signalbox_' || role = v_role or role = 'emitter' and v_role = 'signalbox_operator')))
        loop
            execute format('grant execute on function %s to %I', v_function, v_role);
        end loop;
    end loop;
end
$$;
